package dev.wavesmith.disasm.lossless;

import dev.wavesmith.disasm.Branches;
import dev.wavesmith.disasm.scalar.Addresses;
import dev.wavesmith.isa.ConstantCodes;
import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.print.InstructionPrinter;
import dev.wavesmith.mc.Elf;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the instructions in an area, and decodes and prints them one at a time. */
final class Code {
  /** The source codes that say a 64-bit or a 32-bit literal follows. */
  private static final int FIRST_LITERAL_CODE = 254;

  final Target target;

  /** Whether the text of an instruction depends on those before it. See {@link #follow}. */
  final boolean hasVgprBanks;

  /** The instruction that was decoded last. */
  final Instruction instruction = new Instruction();

  private final Decoder decoder;

  private final ConstantCodes constants;
  private final InstructionPrinter printer;

  Code(Target target) {
    this.target = target;
    hasVgprBanks = target.has(Feature.GFX1250_INSTS);
    decoder = new Decoder(target);

    constants = new ConstantCodes(target);
    printer = new InstructionPrinter(target, Dialect.LLVM22);
  }

  /** Sweeps from each symbol to the next, and passes over the symbols that are data. */
  void find(Area area) {
    find(area, new BitSet(), new BitSet());
  }

  /** Sweeps again if running the code has shown that the sweep took data for instructions. */
  void findAgain(Area area, Addresses addresses) {
    BitSet dataWords = addresses.data(area.section);
    BitSet words = addresses.firstWords(area.section);
    BitSet missed = new BitSet();
    for (int word = words.nextSetBit(0); word >= 0; word = words.nextSetBit(word + 1)) {
      int at = word * Integer.BYTES;
      int around = (int) area.boundary(at);
      // A jump into the middle of an instruction that also runs leaves that instruction whole.
      if (!area.instructions.get(at) && (around == at || !words.get(around / Integer.BYTES))) {
        missed.set(at);
      }
    }
    if (!dataWords.isEmpty() || !missed.isEmpty()) {
      find(area, dataWords, missed);
    }
  }

  private void find(Area area, BitSet dataWords, BitSet missed) {
    BitSet stops = (BitSet) dataWords.clone();
    stops.or(missed);
    area.instructions.clear();
    area.interior.clear();
    int at = 0;
    while (at < area.bytes.length) {
      Long next = area.spots.higherKey((long) at);
      int end = (int) Math.min(area.bytes.length, next == null ? Long.MAX_VALUE : next);
      int stop = stops.nextSetBit(at + 1);
      end = stop >= 0 ? Math.min(end, stop) : end;
      int data = dataWords.get(at) ? Math.min(Integer.BYTES, end - at) : dataSize(area, at);
      if (data > 0) {
        at += data;
        continue;
      }
      while (at < end) {
        at += findOne(area, at, end);
      }
      at = end;
    }
  }

  private int findOne(Area area, int at, int end) {
    int size = decoder.decode(area.bytes, at, end, instruction);
    if (size > 0) {
      area.instructions.set(at);
      area.interior.set(at + 1, at + size);
      return size;
    }
    // The second word of an unknown long instruction must not be taken for a branch.
    boolean isLong = at + 4 <= end && Decoder.startsLongEncoding(Bytes.word(area.bytes, at));
    boolean isFiller = isLong && Bytes.word(area.bytes, at) == -1;
    return isLong && !isFiller ? 8 : 4;
  }

  private static int dataSize(Area area, int at) {
    Area.Spot spot = area.spots.get((long) at);
    long size = 0;
    for (Name name : spot == null ? List.<Name>of() : spot.names) {
      size = Math.max(size, name.symbol.type() == Elf.STT_OBJECT ? name.symbol.size() : 0);
    }
    return (int) Math.min(size, area.bytes.length - at);
  }

  /** Decodes an instruction that {@link #find} found, and returns its size. */
  int decode(Area area, int offset) {
    return decoder.decode(area.bytes, offset, area.endOfItem(offset), instruction);
  }

  /** The operands of the last instruction that its literal stands for. */
  List<Slot> literalSlots() {
    Form form = instruction.form();
    List<Slot> slots = new ArrayList<>();
    for (int index = 0; index < form.slotCount() && !instruction.isPair(); index++) {
      Slot slot = form.slot(index);
      byte kind = instruction.kind(slot.role);
      if (slot.syntax == Syntax.OPERAND
          && kind != Instruction.REGISTER
          && constants.code(instruction, slot) >= FIRST_LITERAL_CODE) {
        slots.add(slot);
      }
    }
    return slots;
  }

  /** Has the instructions after the last one print with the VGPR banks that it leaves. */
  void follow() {
    printer.follow(instruction);
  }

  /** Prints the last instruction, with an expression for its branch target or literal if given. */
  void print(@Nullable String operand, TextBuffer out) {
    if (operand != null && Branches.isBranch(instruction)) {
      instruction.set(Branches.OPERAND, Instruction.SYMBOL, 0);
    } else if (operand != null) {
      for (Slot slot : literalSlots()) {
        instruction.set(slot.role, Instruction.SYMBOL, 0);
      }
    }
    printer.print(instruction, operand, out);
  }
}
