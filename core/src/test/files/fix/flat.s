// Up to GFX9 no count is safe while a flat access is in flight. From GFX10 on it keeps its place.
// RUN: wavesmith fix -mcpu=gfx803 %s -o - | grep -v '^//' | FileCheck --check-prefix=GFX8 %s
// RUN: wavesmith fix -mcpu=gfx942 %s -o - | grep -v '^//' | FileCheck --check-prefix=GFX9 %s
// RUN: wavesmith fix -mcpu=gfx1030 %s -o - | grep -v '^//' | FileCheck --check-prefix=GFX10 %s

// GFX8: s_waitcnt vmcnt(0) lgkmcnt(0){{$}}
// GFX9: s_waitcnt vmcnt(0){{$}}
// GFX10: s_waitcnt vmcnt(2){{$}}
  buffer_load_dword v1, off, s[8:11], 0
  buffer_load_dword v4, off, s[8:11], 0
  flat_load_dword v2, v[6:7]
  v_mov_b32 v3, v1
  s_endpgm
