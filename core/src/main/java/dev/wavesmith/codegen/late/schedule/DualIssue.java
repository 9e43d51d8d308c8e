package dev.wavesmith.codegen.late.schedule;

import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.isa.ConstantBus;
import dev.wavesmith.isa.DualPorts;
import dev.wavesmith.isa.Family;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.InstructionBuilder;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.analysis.ScalarReads;
import dev.wavesmith.rules.hazard.DualIssueHazards;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says which two vector instructions can issue as one, and writes the pair. */
final class DualIssue {
  private static final String MOVE = "MOV_B32_e32";
  private static final String BIT_OPERATION = "BITOP2_B32_e64";

  /** The truth tables with which a pair does these operations. */
  private static final Map<String, Integer> TRUTH_TABLES =
      Map.of("V_AND_B32", 0x40, "V_OR_B32", 0x54, "V_XOR_B32", 0x14, "V_XNOR_B32", 0x41);

  private static final Set<OperandName> CONTROLS =
      EnumSet.of(
          OperandName.CLAMP,
          OperandName.OMOD,
          OperandName.OP_SEL,
          OperandName.SRC0_MODS,
          OperandName.SRC1_MODS,
          OperandName.SRC2_MODS);

  /** An opcode as part of a pair's name, and the places that it may take. */
  private record Half(String name, boolean mayBeX, boolean mayBeY) {
    static final Half NONE = new Half("", false, false);
  }

  /** The short encoding, or the long one of GFX1250. */
  private record Encoding(String suffix, boolean isLong, Map<Opcode, Half> halves) {}

  private final Target target;
  private final boolean mended;
  private final List<Encoding> encodings = new ArrayList<>();

  DualIssue(Target target, PassContext context) {
    this.target = target;
    mended = context.mendsLatePasses();
    if (target.has(Feature.VOPD) && target.isWave32()) {
      boolean hasLong = target.has(Feature.GFX1250_INSTS);
      String suffix = "_" + Family.of(target).name().toLowerCase(Locale.ROOT);
      encodings.add(new Encoding(suffix, false, new IdentityHashMap<>()));
      if (hasLong) {
        encodings.add(new Encoding("_e96" + suffix, true, new IdentityHashMap<>()));
      }
    }
  }

  boolean isAvailable() {
    return !encodings.isEmpty();
  }

  boolean isCandidate(MachineInstruction instruction) {
    for (Encoding encoding : encodings) {
      if (!half(instruction, encoding).name.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  boolean canPair(MachineInstruction first, MachineInstruction second) {
    return encodingOf(first, second) != null;
  }

  private static Half half(MachineInstruction instruction, Encoding encoding) {
    Opcode opcode = instruction.opcode();
    Half half = encoding.halves.get(opcode);
    if (half == null) {
      half = describe(opcode, encoding);
      encoding.halves.put(opcode, half);
    }
    return half;
  }

  private static Half describe(Opcode opcode, Encoding encoding) {
    String operation = opcode.operation();
    String name = opcode.name();
    if (!opcode.has(Trait.VALU) || !name.startsWith("V_")) {
      return Half.NONE;
    } else if (encoding.isLong && (name.endsWith("_e32") || name.endsWith("_e64"))) {
      String stem = name.substring(0, name.length() - "_e32".length());
      boolean isBitwise = TRUTH_TABLES.containsKey(operation) || operation.equals("V_BITOP3_B32");
      name =
          isBitwise
              ? "V_" + BIT_OPERATION
              : Opcode.named(stem + "_e32") == null ? name : stem + "_e32";
    }
    name = name.substring("V_".length());
    boolean mayBeX = pair(name, MOVE, encoding) != null;
    boolean mayBeY = pair(MOVE, name, encoding) != null;
    return mayBeX || mayBeY ? new Half(name, mayBeX, mayBeY) : Half.NONE;
  }

  private static @Nullable Opcode pair(String x, String y, Encoding encoding) {
    return Opcode.named("V_DUAL_" + x + "_X_" + y + encoding.suffix);
  }

  private @Nullable Encoding encodingOf(MachineInstruction first, MachineInstruction second) {
    for (Encoding encoding : encodings) {
      Half one = half(first, encoding);
      Half other = half(second, encoding);
      if (((one.mayBeX && other.mayBeY) || (one.mayBeY && other.mayBeX))
          && banksDiffer(first, second, encoding.isLong)
          && !readsResultOf(second, first)
          && (!mended || avoidsFaults(first, second, one.mayBeX && other.mayBeY))
          && scalarsFit(first, second, encoding.isLong)
          && (!encoding.isLong || (fitsLong(first) && fitsLong(second)))) {
        return encoding;
      }
    }
    return null;
  }

  /** Whether the pair stays clear of the hazards of dual instructions. */
  private boolean avoidsFaults(
      MachineInstruction first, MachineInstruction second, boolean inOrder) {
    MachineInstruction x = inOrder ? first : second;
    MachineInstruction y = inOrder ? second : first;
    boolean isWide = x.operand(0).requirePhysical().dwords() > 1;
    // From gfx12 on, the first half may write before the second has read.
    if (target.has(Feature.GFX12_INSTS) && readsResultOf(y, x)) {
      return false;
    }
    for (Operand source : sources(y)) {
      PhysicalRegister register = source.physical();
      if (isWide && register != null && DualIssueHazards.mayBeLastVgpr(register, target)) {
        return false;
      }
    }
    return true;
  }

  private static boolean readsResultOf(MachineInstruction reader, MachineInstruction writer) {
    for (int i = reader.defCount(); i < reader.operandCount(); i++) {
      PhysicalRegister register = reader.operand(i).physical();
      if (register != null && writer.writes(register)) {
        return true;
      }
    }
    return false;
  }

  /** The source that each read port gets: the operands without their modifiers. */
  private static List<Operand> sources(MachineInstruction instruction) {
    List<Operand> sources = new ArrayList<>(3);
    for (int i = 1; i < instruction.opcode().operandCount(); i++) {
      OperandName name = instruction.opcode().operand(i).name();
      if (!CONTROLS.contains(name) && name != OperandName.BITOP3) {
        sources.add(instruction.operand(i));
      }
    }
    return instruction.is(Op.V_BITOP3_B32_e64) ? sources.subList(0, 2) : sources;
  }

  private boolean banksDiffer(MachineInstruction first, MachineInstruction second, boolean isLong) {
    PhysicalRegister result = first.operand(0).physical();
    PhysicalRegister otherResult = second.operand(0).physical();
    if (result == null
        || otherResult == null
        || DualPorts.resultsClash(result.packed(), otherResult.packed(), isLong)) {
      return false;
    }
    boolean skipsBanks =
        DualPorts.movesNeverClash(target)
            && first.is(Op.V_MOV_B32_e32)
            && second.is(Op.V_MOV_B32_e32);
    boolean needsParity = mended && target.has(Feature.VOPD_INTERLOCK_BUG);
    List<Operand> ones = sources(first);
    List<Operand> others = sources(second);
    for (int port = 0; port < Math.min(ones.size(), others.size()); port++) {
      PhysicalRegister one = ones.get(port).physical();
      PhysicalRegister other = others.get(port).physical();
      if (one == null || other == null || !one.isVector() || !other.isVector()) {
        continue;
      }
      boolean clashes =
          DualPorts.sourcesClash(one.packed(), other.packed(), port, isLong)
              || (needsParity && DualPorts.shareParity(one.packed(), other.packed()));
      // A pair that LLVM's assembler refuses would tie the output to ours.
      boolean isShared = one == other && DualPorts.sharesSource(target, /* asInLlvm= */ true);
      if (!DualPorts.fitOneMode(one.packed(), other.packed())
          || (clashes && !skipsBanks && !isShared)) {
        return false;
      }
    }
    return DualPorts.fitOneMode(result.packed(), otherResult.packed());
  }

  /** As LLVM does, this counts a register again unless it is a first source, and null too. */
  private boolean scalarsFit(MachineInstruction first, MachineInstruction second, boolean isLong) {
    List<PhysicalRegister> scalars = new ArrayList<>(2);
    Operand literal = null;
    for (MachineInstruction instruction : List.of(first, second)) {
      List<Operand> sources = sources(instruction);
      for (int port = 0; port < sources.size(); port++) {
        Operand source = sources.get(port);
        PhysicalRegister register = source.physical();
        if (register != null) {
          if (!register.isVector() && (port > 0 || !scalars.contains(register))) {
            scalars.add(register);
          }
        } else if (port > 0
            || !ScalarReads.isInline(
                source, instruction.opcode().operand(instruction.indexOf(source)), target)) {
          if (isLong || (literal != null && !literal.isIdenticalTo(source))) {
            return false;
          }
          literal = source;
        }
      }
      if (instruction.is(Op.V_CNDMASK_B32_e32)) {
        scalars.add(PhysicalRegister.VCC_LO);
      }
    }
    return scalars.size() + (literal == null ? 0 : 1) <= ConstantBus.capacity(target, false);
  }

  /** The long encoding has negation, and no other modifier; only its first source may be scalar. */
  private static boolean fitsLong(MachineInstruction instruction) {
    for (int i = 1; i < instruction.opcode().operandCount(); i++) {
      OperandName name = instruction.opcode().operand(i).name();
      Operand operand = instruction.operand(i);
      PhysicalRegister register = operand.physical();
      boolean fits =
          switch (name) {
            case SRC0_MODS, SRC1_MODS, SRC2_MODS ->
                (operand.immediate() & ~SourceModifier.NEG) == 0;
            case CLAMP, OMOD, OP_SEL -> operand.immediate() == 0;
            case SRC1 -> register != null && register.isVector();
            case SRC2 ->
                instruction.is(Op.V_BITOP3_B32_e64)
                    ? operand.isImmediate() && operand.immediate() == 0
                    : register != null
                        && (register.isVector() || instruction.is(Op.V_CNDMASK_B32_e64));
            default -> true;
          };
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  /** Replaces two instructions that {@link #canPair} by one. */
  void combine(MachineInstruction first, MachineInstruction second) {
    Encoding encoding = Objects.requireNonNull(encodingOf(first, second));
    boolean inOrder = half(first, encoding).mayBeX && half(second, encoding).mayBeY;
    MachineInstruction x = inOrder ? first : second;
    MachineInstruction y = inOrder ? second : first;
    Opcode opcode =
        Objects.requireNonNull(pair(half(x, encoding).name, half(y, encoding).name, encoding));
    InstructionBuilder builder = InstructionBuilder.before(x, opcode).flags(x.flags() | y.flags());
    builder.add(x.operand(0).copy()).add(y.operand(0).copy());
    addSources(builder, x, encoding);
    addSources(builder, y, encoding);
    for (MachineInstruction half : List.of(x, y)) {
      for (int i = half.explicitOperandCount(); i < half.operandCount(); i++) {
        builder.add(half.operand(i).copy());
      }
      half.remove();
    }
  }

  private static void addSources(
      InstructionBuilder builder, MachineInstruction half, Encoding encoding) {
    MachineInstruction pair = builder.instruction();
    for (Operand source : sources(half)) {
      if (pair.opcode().operand(pair.explicitOperandCount()).name().name().endsWith("_MODS")) {
        int before = half.indexOf(source) - 1;
        builder.immediate(
            CONTROLS.contains(half.opcode().operand(before).name())
                ? half.operand(before).immediate()
                : 0);
      }
      builder.add(source.copy());
    }
    if (encoding.isLong && half.is(Op.V_CNDMASK_B32_e32)) {
      builder.use(PhysicalRegister.VCC_LO);
    } else if (half(half, encoding).name.equals(BIT_OPERATION)) {
      Operand table = half.operand(OperandName.BITOP3);
      builder.immediate(
          table != null
              ? table.immediate()
              : Objects.requireNonNull(TRUTH_TABLES.get(half.opcode().operation())));
    }
  }
}
