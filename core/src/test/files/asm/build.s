// What a build system uses: dependency files, @files and the batch form.
// RUN: rm -rf %t && mkdir -p "%t/my inc" && cd %t
// RUN: cp %s a.s && cp %s b.s && echo s_wrong > bad.s
// RUN: echo '.incbin "data#$1"' > "my inc/defs.inc" && printf 1234 > 'data#$1'
.include "defs.inc"
s_endpgm

// RUN: wavesmith asm -mcpu=gfx942 -I "my inc" -MD -MP a.s -o a.hsaco
// RUN: FileCheck %s --check-prefix=RULE --match-full-lines --input-file=a.d
// RULE:      a.hsaco: a.s \
// RULE-NEXT:   my\ inc/defs.inc \
// RULE-NEXT:   data\#$$1
// RULE-NEXT: my\ inc/defs.inc:
// RULE-NEXT: data\#$$1:

// RUN: wavesmith asm -mcpu=gfx942 -I "my inc" -MD -MF - -MT all a.s -o a.hsaco | FileCheck %s --check-prefix=NAMED
// NAMED: {{^}}all: a.s

// If either file cannot be written, neither is.
// RUN: not wavesmith asm -mcpu=gfx942 -I "my inc" -MD -MF lone.d a.s -o missing/a.hsaco && not ls lone.d
// RUN: not wavesmith asm -mcpu=gfx942 -I "my inc" -MD -MF missing/a.d a.s -o lone.hsaco && not ls lone.hsaco

// A failed file stops no other, and leaves nothing. Each result is that of a run by itself.
// RUN: printf '\357\273\277-mcpu=gfx942\r\n-I "my inc" @more' > args && echo 'a.s bad.s missing.s b\.s' > more
// RUN: not wavesmith asm @args -MD --out-dir=out/sub 2>&1 | FileCheck %s --check-prefix=BATCH
// BATCH: bad.s:1:1: error: invalid instruction
// BATCH: error: missing.s: No such file or directory
// RUN: cmp a.hsaco out/sub/a.hsaco && cmp a.hsaco out/sub/b.hsaco
// RUN: ls -A out/sub | xargs | FileCheck %s --check-prefix=FILES --match-full-lines
// FILES: a.d a.hsaco b.d b.hsaco

// RUN: not wavesmith asm --out-dir=out a.s other/a.asm 2>&1 | FileCheck %s --check-prefix=RIVALS
// RIVALS: a.s and other/a.asm would both become out/a.hsaco
// RUN: echo @loop > loop && not llvm-mc @loop 2>&1 | FileCheck %s --check-prefix=LOOP
// LOOP: @loop names itself
// RUN: not wavesmith asm -MF x.d a.s -o a.hsaco 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: -MF needs -MD
