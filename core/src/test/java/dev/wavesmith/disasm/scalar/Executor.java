package dev.wavesmith.disasm.scalar;

import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.RelocationType;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ElfFormat;
import dev.wavesmith.object.elf.ElfRelocation;
import dev.wavesmith.object.elf.ElfSection;
import dev.wavesmith.object.elf.ElfSymbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Loads a code object and runs it on plain numbers. It shares only the decoder with the product.
 */
final class Executor {
  private static final long BASE = 0x7_1000_0000L;
  private static final long WORD = 0xffffffffL;
  private static final int MAX_STEPS = 5000;

  private final byte[] memory = new byte[1 << 16];
  private final Map<Integer, Long> registers = new HashMap<>();
  private final Map<Long, Long> lanes = new HashMap<>();
  private final Instruction instruction = new Instruction();
  private final List<String> events = new ArrayList<>();
  private long pc;
  private long scc;
  private long lds;

  private Executor(ElfFile file) {
    List<ElfSymbol> symbols = file.symbols(ElfFormat.SHT_DYNSYM);
    for (ElfSection section : file.sections()) {
      if (section.isLoaded() && section.hasBytes()) {
        System.arraycopy(
            file.bytes(section), 0, memory, (int) section.address(), (int) section.size());
      }
    }
    for (ElfSection section : file.sections()) {
      for (ElfRelocation each : file.relocations(section)) {
        long symbol =
            each.type() == RelocationType.ABS64.number() ? symbols.get(each.symbol()).value() : 0;
        Bytes.put(memory, (int) each.offset(), Long.BYTES, BASE + symbol + each.addend());
      }
    }
    pc =
        BASE
            + symbols.stream()
                .filter(each -> each.name().equals("start"))
                .findFirst()
                .orElseThrow()
                .value();
  }

  /** What the program shows for both of its inputs: the blocks that run, and the words loaded. */
  static List<String> eventsOf(byte[] codeObject, Target target) {
    List<String> all = new ArrayList<>();
    for (long input = 0; input < 2; input++) {
      Executor executor = new Executor(ElfFile.read(codeObject));
      executor.registers.put(Register.of(Register.SGPR, 20, 1), input);
      all.add(executor.run(new Decoder(target)));
      all.addAll(executor.events);
    }
    return all;
  }

  private String run(Decoder decoder) {
    for (int step = 0; step < MAX_STEPS; step++) {
      int size =
          isMapped(pc) ? decoder.decode(memory, (int) (pc - BASE), memory.length, instruction) : 0;
      pc += size;
      if (size > 0 && instruction.form().operation().equals("s_endpgm")) {
        return "ended";
      } else if (size == 0 || !execute(instruction.form().operation())) {
        return "crashed";
      }
    }
    return "hung";
  }

  private boolean isMapped(long address) {
    return Bytes.fits(address - BASE, Long.BYTES, memory.length);
  }

  private boolean execute(String operation) {
    long a = read(Role.SRC0);
    long b = read(Role.SRC1);
    long immediate = (short) instruction.get(Role.SIMM16);
    switch (operation) {
      case "s_sleep" -> events.add("block " + immediate);
      case "s_ttracedata" -> events.add("word " + registers.get(Register.M0));
      case "s_mov_b32", "s_mov_b64", "v_mov_b32", "v_readfirstlane_b32" -> write(a);
      case "s_movk_i32" -> write(immediate);
      case "s_addk_i32" -> write(read(Role.SDST) + immediate);
      case "s_add_i32", "s_add_u64", "v_add_u32" -> write(a + b);
      case "s_add_u32" -> writeWithCarry((a & WORD) + (b & WORD));
      case "s_addc_u32" -> writeWithCarry((a & WORD) + (b & WORD) + scc);
      case "s_sub_u32" -> writeWithCarry((a & WORD) - (b & WORD));
      case "s_subb_u32" -> writeWithCarry((a & WORD) - (b & WORD) - scc);
      case "s_abs_i32" -> write(Math.abs((long) (int) a));
      case "s_sext_i32_i16" -> write((short) a);
      case "s_xor_b32" -> write(a ^ b);
      case "s_lshl_b32" -> write(a << b);
      case "s_lshr_b32" -> write((a & WORD) >>> b);
      case "s_ashr_i32" -> write((int) a >> b);
      case "s_cmp_lg_u32" -> scc = (int) a != (int) b ? 1 : 0;
      case "s_cmp_ge_i32" -> scc = (int) a >= (int) b ? 1 : 0;
      case "s_cselect_b64" -> write(scc == 1 ? a : b);
      case "v_writelane_b32" -> lanes.put(b, a);
      case "v_readlane_b32" -> write(lanes.getOrDefault(b, 0L));
      case "ds_write_b32" -> lds = read(Role.DATA0);
      case "ds_read_b32" -> write(lds);
      case "s_getpc_b64" -> write(pc);
      case "s_setpc_b64" -> pc = a;
      case "s_add_pc_i64" -> pc += a;
      case "s_branch" -> pc += 4 * immediate;
      case "s_cbranch_scc1" -> pc += 4 * immediate * scc;
      case "s_call_b64" -> {
        write(pc);
        pc += 4 * immediate;
      }
      case "s_load_dword", "s_load_dwordx2" -> {
        long address = read(Role.SBASE) + read(Role.SOFFSET) + instruction.get(Role.OFFSET);
        if (!isMapped(address)) {
          return false;
        }
        write(Bytes.get(memory, (int) (address - BASE), Long.BYTES));
      }
      default -> {
        return operation.startsWith("s_wait") || operation.endsWith("_nop");
      }
    }
    return true;
  }

  private long read(Role role) {
    int register = instruction.register(role);
    long value = register == Register.NONE ? instruction.get(role) : 0;
    for (int i = 0; i < Math.min(2, Register.dwords(register)); i++) {
      value |= registers.getOrDefault(Register.part(register, i), 0L) << (32 * i);
    }
    return value;
  }

  private void write(long value) {
    for (Role role : List.of(Role.SDST, Role.VDST, Role.SDATA)) {
      int register = instruction.register(role);
      for (int i = 0; register != Register.NULL && i < Register.dwords(register); i++) {
        registers.put(Register.part(register, i), value >>> (32 * i) & WORD);
      }
    }
  }

  private void writeWithCarry(long value) {
    write(value);
    scc = value >>> 32 & 1;
  }
}
