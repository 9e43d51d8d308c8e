package dev.wavesmith.machine.text;

import dev.wavesmith.ir.IrNames;
import dev.wavesmith.ir.MetadataSlots;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterBank;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.Frame;
import dev.wavesmith.machine.LowLevelType;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.Spellings;
import dev.wavesmith.machine.TargetFlag;
import dev.wavesmith.machine.VirtualRegister;
import dev.wavesmith.source.TextBuffer;

/** Prints operands, as far as their form does not depend on the instruction. */
final class OperandPrinter {
  private final Frame frame;
  private final Spellings spellings;
  private final MetadataSlots slots;
  private final TextBuffer out;

  OperandPrinter(MachineFunction function, MetadataSlots slots, TextBuffer out) {
    frame = function.frame();
    spellings = function.spellings();
    this.slots = slots;
    this.out = out;
  }

  void register(Operand operand, boolean followsOpcode, boolean showsClass) {
    if (operand.isImplicit()) {
      out.append(operand.isDef() ? "implicit-def " : "implicit ");
    } else if (followsOpcode && operand.isDef()) {
      out.append("def ");
    }
    if (operand.has(~(Operand.DEF | Operand.IMPLICIT))) {
      flags(operand);
    }
    VirtualRegister virtual = operand.virtual();
    if (virtual == null) {
      PhysicalRegister physical = operand.physical();
      out.append('$').append(physical == null ? "noreg" : physical.name());
    } else if (virtual.name().isEmpty()) {
      out.append('%').decimal(virtual.number());
    } else {
      out.append('%').append(virtual.name());
    }
    SubregisterIndex part = operand.subregister();
    if (part != null) {
      out.append('.').append(part.name());
    }
    if (virtual != null && (showsClass || !followsOpcode || !virtual.isDefined())) {
      out.append(':').append(classOrBank(virtual, spellings));
    }
  }

  private void flags(Operand operand) {
    flag(operand, Operand.INTERNAL, "internal ");
    flag(operand, Operand.DEAD, "dead ");
    flag(operand, Operand.KILL, "killed ");
    flag(operand, Operand.UNDEF, "undef ");
    flag(operand, Operand.EARLY_CLOBBER, "early-clobber ");
    if (operand.physical() != null
        && !operand.instruction().has(operand.isDef() ? Trait.FIXED_DEFS : Trait.FIXED_SOURCES)) {
      flag(operand, Operand.RENAMABLE, "renamable ");
    }
  }

  private void flag(Operand operand, int flag, String keyword) {
    if (operand.has(flag)) {
      out.append(keyword);
    }
  }

  static String classOrBank(VirtualRegister register, Spellings spellings) {
    RegisterClass registerClass = register.registerClass();
    RegisterClass old = spellings.oldClasses.isEmpty() ? null : spellings.oldClasses.get(register);
    if (old != null && OldSpellings.registerClass(old) == registerClass) {
      return old.mirName();
    }
    RegisterBank bank = register.bank();
    return registerClass != null ? registerClass.mirName() : bank != null ? bank.mirName() : "_";
  }

  static void type(LowLevelType type, TextBuffer out) {
    if (type.isVector()) {
      out.append('<').decimal(type.count()).append(" x ");
    }
    boolean pointer = type.isPointerOrPointerVector();
    out.append(pointer ? "p" : type.kind().prefix())
        .decimal(pointer ? type.addressSpace() : type.elementBits());
    if (type.isVector()) {
      out.append('>');
    }
  }

  /** Prints any operand but a register. */
  void print(Operand operand) {
    if (operand.targetFlag() != TargetFlag.NONE) {
      out.append("target-flags(").append(operand.targetFlag().mirName()).append(") ");
    }
    out.append(
        switch (operand.kind()) {
          case REGISTER ->
              throw new IllegalArgumentException("a register's form depends on its place");
          case IMMEDIATE -> Long.toString(operand.immediate());
          case TYPED_INTEGER, TYPED_FLOAT -> operand.constant().toString();
          case BLOCK -> operand.block().toString();
          case FRAME_INDEX -> FramePrinter.reference(frame, operand.stackObject());
          case CONSTANT_POOL_INDEX -> "%const." + operand.index() + offset(operand.offset());
          case JUMP_TABLE_INDEX -> "%jump-table." + operand.index();
          case TARGET_INDEX ->
              "target-index("
                  + OperandParser.TARGET_INDICES.get(operand.index())
                  + ")"
                  + offset(operand.offset());
          case GLOBAL -> operand.global() + offset(operand.offset());
          case EXTERNAL_SYMBOL -> "&" + IrNames.quote(operand.name()) + offset(operand.offset());
          case SYMBOL -> symbol(operand.name()) + offset(operand.offset());
          case BLOCK_ADDRESS ->
              "blockaddress("
                  + operand.blockAddress().function()
                  + ", %ir-block."
                  + operand.blockAddress().block()
                  + ")"
                  + offset(operand.offset());
          case REGISTER_MASK -> operand.registerMask().mirName();
          case CUSTOM_REGISTER_MASK ->
              "CustomRegMask(" + String.join(",", HeaderPrinter.spell(operand.registers())) + ")";
          case LIVE_OUT ->
              "liveout(" + String.join(", ", HeaderPrinter.spell(operand.registers())) + ")";
          case METADATA -> slots.reference(operand.metadata());
          case CFI -> CfiSyntax.spell(operand.cfi());
          case INTRINSIC -> "intrinsic(@" + operand.intrinsic().name() + ")";
          case PREDICATE ->
              (operand.predicate().isFloat() ? "floatpred(" : "intpred(")
                  + operand.predicate().keyword()
                  + ")";
          case SHUFFLE_MASK -> shuffleMask(operand.shuffleMask());
          case LANE_MASK ->
              new TextBuffer(32)
                  .append("lanemask(0x")
                  .upperHex(operand.immediate(), 16)
                  .append(')')
                  .toString();
          case DEBUG_INSTRUCTION_REFERENCE ->
              "dbg-instr-ref(" + operand.index() + ", " + operand.offset() + ")";
        });
  }

  private static String shuffleMask(int[] elements) {
    StringBuilder text = new StringBuilder("shufflemask(");
    for (int i = 0; i < elements.length; i++) {
      text.append(i > 0 ? ", " : "")
          .append(elements[i] == -1 ? "undef" : Integer.toString(elements[i]));
    }
    return text.append(')').toString();
  }

  static String offset(long offset) {
    return offset == 0 ? "" : offset > 0 ? " + " + offset : " - " + Long.toUnsignedString(-offset);
  }

  static String symbol(String name) {
    return "<mcsymbol " + bareIfPossible(name) + ">";
  }

  /** What follows the number of a named block or stack object. */
  static String nameSuffix(String name) {
    return name.isEmpty() ? "" : "." + bareIfPossible(name);
  }

  /** LLVM never quotes these names, and so cannot read back those that would need it. */
  private static String bareIfPossible(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (!IrNames.isNameCharacter(name.charAt(i))) {
        return IrNames.quote(name);
      }
    }
    return name;
  }
}
