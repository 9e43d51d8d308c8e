package dev.wavesmith.machine.build;

import static dev.wavesmith.isa.opcode.Op.G_ADD;
import static dev.wavesmith.isa.opcode.Op.G_AND;
import static dev.wavesmith.isa.opcode.Op.G_ANYEXT;
import static dev.wavesmith.isa.opcode.Op.G_ASHR;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR;
import static dev.wavesmith.isa.opcode.Op.G_BUILD_VECTOR_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_CONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FABS;
import static dev.wavesmith.isa.opcode.Op.G_FADD;
import static dev.wavesmith.isa.opcode.Op.G_FCONSTANT;
import static dev.wavesmith.isa.opcode.Op.G_FDIV;
import static dev.wavesmith.isa.opcode.Op.G_FMAXNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMAXNUM_IEEE;
import static dev.wavesmith.isa.opcode.Op.G_FMINNUM;
import static dev.wavesmith.isa.opcode.Op.G_FMINNUM_IEEE;
import static dev.wavesmith.isa.opcode.Op.G_FMUL;
import static dev.wavesmith.isa.opcode.Op.G_FSUB;
import static dev.wavesmith.isa.opcode.Op.G_IMPLICIT_DEF;
import static dev.wavesmith.isa.opcode.Op.G_LSHR;
import static dev.wavesmith.isa.opcode.Op.G_MUL;
import static dev.wavesmith.isa.opcode.Op.G_OR;
import static dev.wavesmith.isa.opcode.Op.G_PTR_ADD;
import static dev.wavesmith.isa.opcode.Op.G_SDIV;
import static dev.wavesmith.isa.opcode.Op.G_SELECT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT;
import static dev.wavesmith.isa.opcode.Op.G_SEXT_INREG;
import static dev.wavesmith.isa.opcode.Op.G_SHL;
import static dev.wavesmith.isa.opcode.Op.G_SREM;
import static dev.wavesmith.isa.opcode.Op.G_SUB;
import static dev.wavesmith.isa.opcode.Op.G_TRUNC;
import static dev.wavesmith.isa.opcode.Op.G_UDIV;
import static dev.wavesmith.isa.opcode.Op.G_UNMERGE_VALUES;
import static dev.wavesmith.isa.opcode.Op.G_UREM;
import static dev.wavesmith.isa.opcode.Op.G_XOR;
import static dev.wavesmith.isa.opcode.Op.G_ZEXT;

import dev.wavesmith.machine.Destination;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.VirtualRegister;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the instruction of a block that already computes what is about to be built. Of several
 * equal instructions only the first to be entered is ever found.
 */
final class Reuse {
  /** An instruction in its bucket, under the hash that it had when it was entered. */
  private static final class Entry {
    final MachineInstruction instruction;
    final int hash;
    @Nullable Entry next;

    Entry(MachineInstruction instruction, int hash, @Nullable Entry next) {
      this.instruction = instruction;
      this.hash = hash;
      this.next = next;
    }
  }

  private final Sharing sharing;

  /** Instructions that may still be changing. They are entered before the next search. */
  private final Worklist pending = new Worklist();

  private @Nullable Entry[] buckets;
  private @Nullable Entry[] byId;
  private int size;

  Reuse(MachineFunction function, Sharing sharing) {
    this.sharing = sharing;
    buckets = new Entry[Types.ceilPowerOfTwo(function.instructionIdLimit() * 2 + 16)];
    byId = new Entry[buckets.length];
    for (MachineBlock block : function.blocks()) {
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        if (covers(at.opcode().id())) {
          enter(at);
        }
      }
    }
  }

  boolean covers(int opcode) {
    return switch (opcode) {
      case G_CONSTANT, G_FCONSTANT, G_IMPLICIT_DEF -> sharing != Sharing.NOTHING;
      case G_ADD,
          G_SUB,
          G_MUL,
          G_AND,
          G_OR,
          G_XOR,
          G_SHL,
          G_LSHR,
          G_ASHR,
          G_UDIV,
          G_SDIV,
          G_UREM,
          G_SREM,
          G_ZEXT,
          G_SEXT,
          G_ANYEXT,
          G_TRUNC,
          G_SEXT_INREG,
          G_UNMERGE_VALUES,
          G_PTR_ADD,
          G_SELECT,
          G_BUILD_VECTOR,
          G_BUILD_VECTOR_TRUNC,
          G_FADD,
          G_FSUB,
          G_FMUL,
          G_FDIV,
          G_FABS,
          G_FMAXNUM,
          G_FMINNUM,
          G_FMAXNUM_IEEE,
          G_FMINNUM_IEEE ->
          sharing == Sharing.EVERYTHING;
      default -> false;
    };
  }

  /** The instruction of the block that has these results' types, sources and flags, or null. */
  @Nullable MachineInstruction find(
      MachineBlock block, int opcode, Destination[] results, Operand[] sources, int flags) {
    for (MachineInstruction waiting = pending.pop(); waiting != null; waiting = pending.pop()) {
      enter(waiting);
    }
    return search(hash(block, opcode, results, sources), block, opcode, results, sources, flags);
  }

  /** Takes note of an instruction that is new or has changed. */
  void note(MachineInstruction instruction) {
    forget(instruction);
    if (covers(instruction.opcode().id())) {
      pending.add(instruction);
    }
  }

  /** Enters an instruction that was built because {@link #find} found none like it. */
  void add(MachineInstruction instruction, Destination[] results, Operand[] sources) {
    link(instruction, hash(instruction.block(), instruction.opcode().id(), results, sources));
  }

  void forget(MachineInstruction instruction) {
    pending.remove(instruction);
    Entry entry = instruction.id() < byId.length ? byId[instruction.id()] : null;
    if (entry == null) {
      return;
    }
    byId[instruction.id()] = null;
    size--;
    int bucket = entry.hash & (buckets.length - 1);
    if (buckets[bucket] == entry) {
      buckets[bucket] = entry.next;
    }
    for (Entry at = buckets[bucket]; at != null; at = at.next) {
      if (at.next == entry) {
        at.next = entry.next;
      }
    }
  }

  private void enter(MachineInstruction instruction) {
    Destination[] results = new Destination[instruction.defCount()];
    Operand[] sources = new Operand[instruction.operandCount() - results.length];
    for (int i = 0; i < results.length; i++) {
      results[i] = instruction.reg(i);
    }
    for (int i = 0; i < sources.length; i++) {
      sources[i] = instruction.operand(results.length + i);
    }
    int opcode = instruction.opcode().id();
    int hash = hash(instruction.block(), opcode, results, sources);
    if (search(hash, instruction.block(), opcode, results, sources, instruction.flags()) == null) {
      link(instruction, hash);
    }
  }

  private void link(MachineInstruction instruction, int hash) {
    if (instruction.id() >= byId.length) {
      byId = Arrays.copyOf(byId, instruction.id() * 2);
    }
    if (++size > buckets.length) {
      buckets = new Entry[buckets.length * 4];
      for (Entry entry : byId) {
        if (entry != null) {
          entry.next = buckets[entry.hash & (buckets.length - 1)];
          buckets[entry.hash & (buckets.length - 1)] = entry;
        }
      }
    }
    int bucket = hash & (buckets.length - 1);
    buckets[bucket] = new Entry(instruction, hash, buckets[bucket]);
    byId[instruction.id()] = buckets[bucket];
  }

  private @Nullable MachineInstruction search(
      int hash,
      MachineBlock block,
      int opcode,
      Destination[] results,
      Operand[] sources,
      int flags) {
    for (Entry at = buckets[hash & (buckets.length - 1)]; at != null; at = at.next) {
      MachineInstruction candidate = at.instruction;
      if (at.hash == hash
          && candidate.is(opcode)
          && candidate.flags() == flags
          && candidate.block() == block
          && hasOperands(candidate, results, sources)) {
        return candidate;
      }
    }
    return null;
  }

  private static boolean hasOperands(
      MachineInstruction candidate, Destination[] results, Operand[] sources) {
    if (candidate.operandCount() != results.length + sources.length) {
      return false;
    }
    for (int i = 0; i < results.length; i++) {
      if (!candidate.type(i).equals(results[i].genericType())
          || constraint(candidate.reg(i)) != constraint(results[i])) {
        return false;
      }
    }
    for (int i = 0; i < sources.length; i++) {
      if (!candidate.operand(results.length + i).isIdenticalTo(sources[i])) {
        return false;
      }
    }
    return true;
  }

  /** The class or bank that a result is bound to. */
  static @Nullable Object constraint(Destination result) {
    if (result instanceof VirtualRegister register) {
      return register.registerClass() != null ? register.registerClass() : register.bank();
    }
    return null;
  }

  private static int hash(
      MachineBlock block, int opcode, Destination[] results, Operand[] sources) {
    int hash = (block.number() * 8191 + opcode) * 31 + results[0].genericType().hashCode();
    for (Operand source : sources) {
      VirtualRegister register = source.virtual();
      int part =
          register != null
              ? register.number()
              : source.isImmediate()
                  ? (int) source.immediate()
                  : source.isRegister() ? 0 : source.constant().signed().hashCode();
      hash = hash * 0x9e3779b1 + part;
    }
    hash *= 0x9e3779b1;
    return hash ^ (hash >>> 15);
  }
}
