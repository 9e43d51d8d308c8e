// A launch that preloads arguments starts 256 bytes into the kernel, and no edit moves that place.
// RUN: wavesmith asm -mcpu=gfx942 %s -o %t.1
// RUN: wavesmith disasm %t.1 -o %t.s 2>&1 | diff /dev/null -
// RUN: wavesmith asm %t.s -o %t.2 && cmp %t.1 %t.2
// DEFINE: %{check} = wavesmith asm -c - -o %t.o && llvm-objdump -d %t.o | FileCheck %s
// RUN: sed '/s_sleep 1$/d' %t.s | %{check}
// RUN: sed '/s_sleep 1$/a s_sleep 3' %t.s | %{check}
// CHECK: s_sleep 2 // 000000000100:
// RUN: sed 's/s_sleep 1$/.fill 61, 4, 0xbf800001/' %t.s | not wavesmith asm - -o %t.3 2>&1 | FileCheck --check-prefix=LONG %s
// LONG: A launch that preloads arguments starts here.

// The same holds for a prologue with no padding.
// RUN: sed 's/s_sleep 1$/.fill 60, 4, 0xbf800001/' %s | wavesmith asm -mcpu=gfx90a - -o %t.full
// RUN: wavesmith disasm %t.full -o %t.full.s
// RUN: sed '/s_waitcnt/d' %t.full.s | %{check}
// RUN: sed '/s_waitcnt/p' %t.full.s | not wavesmith asm - -o %t.3 2>&1 | FileCheck --check-prefix=LONG %s

// fix adds a wait to a prologue only where there is room.
// RUN: sed '/^  s_waitcnt/c s_mov_b32 s3, s2' %s > %t.room.s
// RUN: wavesmith fix -mcpu=gfx942 %t.room.s -o - | FileCheck --check-prefix=ROOM %s
// ROOM: {{^ *}}s_waitcnt lgkmcnt(0)
// RUN: sed 's/s_sleep 1$/.fill 60, 4, 0xbf800001/' %t.room.s > %t.tight.s
// RUN: not wavesmith fix -mcpu=gfx942 %t.tight.s -o %t.fixed.s 2>&1 | FileCheck --check-prefix=TIGHT %s
// TIGHT: not mended, since the edit moves the code at which a launch that preloads arguments starts

  .globl k
  .p2align 8
  .type k,@function
k:
  s_load_dword s2, s[0:1], 0
  s_waitcnt lgkmcnt(0)
  s_sleep 1
  s_branch 1f
  .p2align 8
1:
  s_sleep 2
  s_endpgm
  .size k, .-k

  .rodata
  .p2align 6
  .amdhsa_kernel k
    .amdhsa_kernarg_size 4
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
    .amdhsa_user_sgpr_kernarg_preload_length 1
    .amdhsa_next_free_vgpr 4
    .amdhsa_next_free_sgpr 4
    .amdhsa_accum_offset 4
  .end_amdhsa_kernel
