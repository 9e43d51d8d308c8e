// Exports, whose mask of live sources follows from the word off.
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx900 --defsym=GFX900=1 -show-encoding %s | FileCheck %s --check-prefix=GFX900
// RUN: llvm-mc -triple=amdgcn -mcpu=gfx1200 --defsym=GFX1200=1 -show-encoding %s | FileCheck %s --check-prefix=GFX1200

.ifdef GFX900
exp param17 v9, off, v3, off
// GFX900: exp param17 v9, off, v3, off ; encoding: [0x15,0x03,0x00,0xc4,0x09,0x00,0x03,0x00]
exp mrt2 off, off, v7, v7 done compr vm
// GFX900: exp mrt2 off, off, v7, v7 done compr vm ; encoding: [0x2c,0x1c,0x00,0xc4,0x00,0x07,0x00,0x00]
.endif

.ifdef GFX1200
exp pos4 v9, v3, v7, v20 done row_en
// GFX1200: export pos4 v9, v3, v7, v20 done row_en ; encoding: [0x0f,0x29,0x00,0xf8,0x09,0x03,0x07,0x14]
.endif
