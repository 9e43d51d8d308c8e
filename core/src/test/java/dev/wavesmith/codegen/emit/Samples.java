package dev.wavesmith.codegen.emit;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Format;
import dev.wavesmith.isa.Property;
import dev.wavesmith.isa.Role;
import dev.wavesmith.isa.SourceModifier;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.ValueType;
import dev.wavesmith.isa.opcode.Encoding;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.opcode.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Writes lines of MIR for an opcode, with random operands of the kinds that a plan asks for. */
final class Samples {
  /** Every GPU has this many registers of each file. */
  private static final int REGISTERS = 96;

  private static final int IMAGE_DIMENSIONS = 8;
  private static final int WIDEST_FIELD = 24;

  /** What a plan puts into its operand. All other operands are VGPRs where they can be. */
  enum Twist {
    NONE,
    /** Every operand that takes an AGPR gets one. */
    ALL_AGPRS,
    AGPR,
    SGPR,
    INLINE_CONSTANT,
    LITERAL,
    /** One bit of a number is set, whether or not the encoding has room for it. */
    STRAY_BIT
  }

  /** One instruction to try. {@code operand} is the index of the operand that is twisted, or -1. */
  record Plan(Opcode opcode, Encoding encoding, Twist twist, int operand) {
    Form form() {
      return encoding.form();
    }
  }

  private record Choice(RegisterClass wanted, RegisterFile file) {}

  private final Random random = new Random(1);
  private final Map<Choice, List<PhysicalRegister>> members = new HashMap<>();
  private final Target target;
  private final RegisterMode mode;

  Samples(Target target) {
    this.target = target;
    mode = RegisterMode.of(target);
  }

  /** A plan for each register file and kind of constant that each operand allows. */
  List<Plan> plans(Opcode opcode, Encoding encoding) {
    Form form = encoding.form();
    boolean movesAgprs =
        target.has(form.format.isMemory() ? Feature.GFX90A_INSTS : Feature.MAI_INSTS);
    if ((opcode.suffix().contains("agpr") && !movesAgprs)
        || (opcode.name().contains("_t16") && !target.has(Feature.TRUE16))) {
      return List.of();
    }
    List<Plan> plans = new ArrayList<>(List.of(new Plan(opcode, encoding, Twist.NONE, -1)));
    List<Integer> numbers = new ArrayList<>();
    int agprs = 0;
    for (int i = 0; i < opcode.operandCount(); i++) {
      OperandInfo info = opcode.operand(i);
      RegisterClass wanted = info.registerClass(mode);
      if (sameAs(opcode, i) >= 0) {
        continue;
      } else if (wanted == null) {
        numbers.add(i);
      } else if (wanted.hasMembersIn(RegisterFile.VGPR)) {
        if (movesAgprs && wanted.hasMembersIn(RegisterFile.AGPR)) {
          plans.add(new Plan(opcode, encoding, Twist.AGPR, i));
          agprs++;
        }
        if (wanted.hasMembersIn(RegisterFile.SGPR)) {
          plans.add(new Plan(opcode, encoding, Twist.SGPR, i));
        }
      }
      if (info.kind().isSource() && i >= opcode.defCount()) {
        boolean isLiteral = info.kind() == OperandKind.SOURCE && random.nextBoolean();
        plans.add(new Plan(opcode, encoding, isLiteral ? Twist.LITERAL : Twist.INLINE_CONSTANT, i));
      }
    }
    if (agprs > 1) {
      plans.add(new Plan(opcode, encoding, Twist.ALL_AGPRS, -1));
    }
    if (!numbers.isEmpty()) {
      plans.add(new Plan(opcode, encoding, Twist.STRAY_BIT, pick(numbers)));
    }
    return plans;
  }

  /** How often it is worth drawing operands for a plan that the verifier keeps refusing. */
  static int attempts(Plan plan) {
    return plan.form().has(Role.DIM) ? 2 * IMAGE_DIMENSIONS : 3;
  }

  /** The instruction. Only a first attempt has random modifiers; later ones try each image size. */
  String write(Plan plan, int attempt) {
    Opcode opcode = plan.opcode();
    List<String> operands = new ArrayList<>();
    for (int i = 0; i < opcode.operandCount(); i++) {
      int tied = sameAs(opcode, i);
      operands.add(tied >= 0 ? operands.get(tied) : operand(plan, i, attempt));
    }
    opcode.implicitDefs().forEach(register -> operands.add("implicit-def $" + register));
    opcode.implicitUses().forEach(register -> operands.add("implicit $" + register));
    if (opcode.has(Trait.VALU) && !opcode.implicitUses().contains(PhysicalRegister.EXEC)) {
      operands.add("implicit $exec");
    }
    int defs = opcode.defCount();
    return (defs == 0 ? "" : String.join(", ", operands.subList(0, defs)) + " = ")
        + opcode
        + " "
        + String.join(", ", operands.subList(defs, operands.size()))
        + access(opcode);
  }

  /** The operand that this one must repeat, or -1. LLVM leaves a few old results untied. */
  static int sameAs(Opcode opcode, int index) {
    OperandInfo info = opcode.operand(index);
    boolean isOldResult = info.name() == OperandName.OLD || info.name() == OperandName.VDST_IN;
    return isOldResult ? 0 : info.tiedTo();
  }

  private static String access(Opcode opcode) {
    if (!opcode.isImage()) {
      return "";
    }
    return opcode.has(Trait.STORE)
        ? " :: (store (s32))"
        : opcode.has(Trait.LOAD) ? " :: (load (s32))" : "";
  }

  private String operand(Plan plan, int index, int attempt) {
    OperandInfo info = plan.opcode().operand(index);
    Twist twist =
        plan.operand() == index || plan.twist() == Twist.ALL_AGPRS ? plan.twist() : Twist.NONE;
    RegisterClass wanted = info.registerClass(mode);
    Role role = role(plan, index);
    if (info.kind() == OperandKind.BLOCK) {
      return "%bb.0";
    } else if (info.name() == OperandName.SDST && !plan.form().has(role)) {
      return "$vcc";
    } else if (twist == Twist.LITERAL || info.kind() == OperandKind.LITERAL) {
      // There is room for one literal. That of a double gives its high half.
      return String.valueOf(info.valueType() == ValueType.F64 ? 1234L << 32 : 1234);
    } else if (twist == Twist.INLINE_CONSTANT) {
      return String.valueOf(random.nextInt(-16, 65));
    } else if (wanted != null) {
      return "$" + register(wanted, twist, plan.form(), plan.opcode(), index);
    }
    long stray = twist == Twist.STRAY_BIT ? 1L << random.nextInt(WIDEST_FIELD) : 0;
    long value = number(plan, role, attempt) | stray;
    // Where registers name their halves, op_sel would name them again.
    boolean namesHalves = plan.form().is(Property.TRUE16) && info.kind() == OperandKind.MODIFIERS;
    return String.valueOf(namesHalves ? value & ~SameOperands.HALF_SELECTS : value);
  }

  private static Role role(Plan plan, int index) {
    Encoding encoding = plan.encoding();
    return index < encoding.opcode().operandCount() ? encoding.role(index) : Role.NONE;
  }

  private PhysicalRegister register(
      RegisterClass wanted, Twist twist, Form form, Opcode opcode, int index) {
    RegisterFile first =
        switch (twist) {
          case AGPR, ALL_AGPRS -> RegisterFile.AGPR;
          case SGPR -> RegisterFile.SGPR;
          default -> RegisterFile.VGPR;
        };
    for (RegisterFile file :
        List.of(first, RegisterFile.VGPR, RegisterFile.AGPR, RegisterFile.SGPR)) {
      List<PhysicalRegister> choices = members(wanted, file);
      if (!choices.isEmpty()) {
        PhysicalRegister register = pick(choices);
        while (form.is(Property.DUAL_X) && !avoidsClash(register, opcode, index)) {
          register = pick(choices);
        }
        return register;
      }
    }
    return wanted.members().get(0);
  }

  /** One half of a dual instruction keeps to the lowest banks, and the other to the highest. */
  private static boolean avoidsClash(PhysicalRegister register, Opcode opcode, int index) {
    boolean isLow = opcode.operand(index).name().name().endsWith("_X") == (opcode.id() % 2 == 0);
    return !register.isVector() || register.index() % 4 == (isLow ? 0 : 4 - register.dwords());
  }

  private List<PhysicalRegister> members(RegisterClass wanted, RegisterFile file) {
    return members.computeIfAbsent(
        new Choice(wanted, file),
        choice ->
            wanted.members().stream()
                .filter(each -> each.file() == file && each.index() + each.dwords() <= REGISTERS)
                .filter(each -> !mode.isAligned() || each.dwords() == 1 || each.index() % 2 == 0)
                .toList());
  }

  private long number(Plan plan, Role role, int attempt) {
    Form form = plan.form();
    long room = form.is(Property.DUAL_X) || role == Role.NONE ? 0 : form.encodedBits(role);
    long any = attempt == 0 ? random.nextLong() & room : 0;
    return switch (role) {
      case CPOL -> form.is(Property.RETURNS) ? any | 1 : any & ~1;
      case OFFSET -> any >> 1;
      case ATTRIBUTE -> any & 3;
      case DMASK -> 1;
      case DIM -> attempt % IMAGE_DIMENSIONS;
      case A16 -> form.is(Property.HALF_ADDRESS) ? 1 : attempt / IMAGE_DIMENSIONS;
      case DPP_CTRL -> attempt < 2 ? random.nextInt(256) : 0x150;
      case TFE, LWE, D16, R128 -> 0;
      // The rest keeps clear of what the GPU would misread.
      case SIMM16 -> form.format == Format.SOPP ? any & 3 : any;
      case OMOD -> form.is(Property.IGNORES_OMOD) ? 0 : any;
      case MATRIX_A_SCALE_FMT, MATRIX_B_SCALE_FMT -> 0;
      case SRC0_MODS, SRC1_MODS ->
          form.is(Property.WMMA) && target.has(Feature.GFX1250_INSTS)
              ? 0
              : form.choosesSigns() ? any & SourceModifier.NEG : any;
      case SRC2_MODS -> form.choosesSigns() ? 0 : any;
      default -> any;
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
