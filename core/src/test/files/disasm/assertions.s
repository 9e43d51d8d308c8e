// A distance that no expression can say gets a warning, and stops an edit that would change it.
// DEFINE: %{gpu} = gfx900
// DEFINE: %{try} = wavesmith asm -mcpu=%{gpu} %s -o %t.1 \
// DEFINE:   && wavesmith disasm %t.1 -o %t.s 2>&1 | FileCheck --check-prefix=WARNS %s \
// DEFINE:   && wavesmith asm %t.s -o %t.2 && cmp %t.1 %t.2 \
// DEFINE:   && sed '/s_sleep 1$/a s_nop 1' %t.s | wavesmith asm - -o %t.3 \
// DEFINE:   && sed '/s_getpc_b64 s.0/a s_nop 1' %t.s | not wavesmith asm - -o %t.3 2>&1 | FileCheck --check-prefix=NEAR %s \
// DEFINE:   && sed '/s_sleep 2$/a s_nop 1' %t.s | not wavesmith asm - -o %t.3 2>&1 | FileCheck --check-prefix=LOST %s \
// DEFINE:   && sed '/s_sleep 2$/d; /s_setpc/a s_nop 1' %t.s | not wavesmith asm - -o %t.3 2>&1 | FileCheck --check-prefix=LOST %s
// RUN: %{try}
// REDEFINE: %{gpu} = gfx1010
// RUN: %{try}

// WARNS: warning: the address at near+0xc will not follow an edit
// WARNS-NEXT: hint: the text asserts that the distance is still 12 bytes
// NEAR: error: an edit has changed the distance that is a number at near+0xc
.type near,@function
near:
  s_sleep 1
  s_cbranch_scc0 1f
1:
  s_getpc_b64 s[0:1]
  s_load_dword s2, s[0:1], 12
  s_endpgm
  .long 7

// The padding before the second function would take the insertion up.
// WARNS: warning: the address at lost+0x8 will not follow an edit
// WARNS-NEXT: hint: the text asserts that nothing in .others has moved
// LOST: error: an edit has moved code or data that the address at lost+0x8 may lead to
.section .others,"ax",@progbits
.p2align 8
.type lost,@function
lost:
  s_sleep 2
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, s2
  s_addc_u32 s5, s5, 0
  s_setpc_b64 s[4:5]
  s_endpgm
.p2align 8
.type last,@function
last:
  s_endpgm
