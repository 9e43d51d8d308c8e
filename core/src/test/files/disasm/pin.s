// An instruction may go on either side of an s_getpc_b64.
// DEFINE: %{gpu} = gfx900
// DEFINE: %{asm} = wavesmith asm -mcpu=%{gpu} -
// DEFINE: %{edit} = sed -e '/s_getpc_b64 s/i s_nop 2' -e '/s_getpc_b64 s/a s_nop 1'
// DEFINE: %{follows} = %{asm} -o %t.1 < %s && wavesmith disasm %t.1 -o %t.s \
// DEFINE:   && %{edit} %t.s | %{asm} -o %t.2 && llvm-objdump -d %t.2 | FileCheck %s
// CHECK: s_nop 2
// CHECK: s_nop 1
// CHECK-NEXT: s_add_u32 s0, s0, lit(0x14)

// Without its comments the text gives the same, and refuses such an edit.
// DEFINE: %{refuses} = sed 's/;.*//' %t.s | %{asm} -o %t.2 && cmp %t.1 %t.2 \
// DEFINE:   && %{edit} %t.s | sed 's/;.*//' | not %{asm} -o %t.2 2>&1 | FileCheck --check-prefix=PARTED %s
// PARTED: error: only s_getpc_b64 may stand between [[PC:.Lpc_[0-9a-f]+]].start and [[PC]]

// RUN: %{follows} && %{refuses}
// REDEFINE: %{gpu} = gfx1010
// RUN: %{follows} && %{refuses}

k:
  s_getpc_b64	s[0:1]
1:
  s_add_u32 s0, s0, 2f-1b
  s_addc_u32 s1, s1, 0
  s_setpc_b64 s[0:1]
2:
  s_endpgm
