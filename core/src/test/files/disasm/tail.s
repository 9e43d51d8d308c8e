// The padding after all code still ends on a cache line after an edit.
// DEFINE: %{asm} = wavesmith asm -mcpu=gfx1030 --defsym LINE=6 --defsym WORDS=48 --defsym PAD=0xbf9f0000
// DEFINE: %{try} = %{asm} %s -o %t.1 \
// DEFINE:   && wavesmith disasm %t.1 | sed '/s_sleep 1$/a s_nop 1' | wavesmith asm - -o %t.2 \
// DEFINE:   && sed '/s_sleep 1$/a s_nop 1' %s | %{asm} - -o %t.3 \
// DEFINE:   && llvm-objdump -s -j .text %t.2 | grep '^ ' > %t.edited \
// DEFINE:   && llvm-objdump -s -j .text %t.3 | grep '^ ' | diff - %t.edited
// RUN: %{try}
// REDEFINE: %{asm} = wavesmith asm -mcpu=gfx1201 --defsym LINE=7 --defsym WORDS=96 --defsym PAD=0xbf9f0000
// RUN: %{try}
// REDEFINE: %{asm} = wavesmith asm -mcpu=gfx942 --defsym LINE=6 --defsym WORDS=256 --defsym PAD=0xbf800000
// RUN: %{try}

.type f,@function
f:
  s_sleep 1
  s_endpgm
.size f, .-f
.p2alignl LINE, PAD
.fill WORDS, 4, PAD
