package dev.wavesmith.machine;

import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.opcode.Intrinsic;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterMask;
import dev.wavesmith.isa.opcode.SubregisterIndex;
import dev.wavesmith.source.InputError;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One operand of an instruction. Each accessor belongs to the kinds that its comment names. An
 * operand is in at most one instruction; {@link #copy} gives one for another.
 */
public final class Operand {
  /** What an operand holds. */
  public enum Kind {
    /** A physical register, a virtual register, or {@code $noreg}. */
    REGISTER,
    IMMEDIATE,
    /** A constant such as {@code i32 7}. */
    TYPED_INTEGER,
    /** A constant such as {@code float 1.0}. */
    TYPED_FLOAT,
    BLOCK,
    FRAME_INDEX,
    CONSTANT_POOL_INDEX,
    JUMP_TABLE_INDEX,
    TARGET_INDEX,
    GLOBAL,
    /** A name such as {@code &memcpy}, or the text of inline assembly. */
    EXTERNAL_SYMBOL,
    /** An assembler symbol, written {@code <mcsymbol name>}. */
    SYMBOL,
    BLOCK_ADDRESS,
    REGISTER_MASK,
    /** The registers of {@code CustomRegMask(...)}. */
    CUSTOM_REGISTER_MASK,
    /** The registers of {@code liveout(...)}. */
    LIVE_OUT,
    METADATA,
    CFI,
    INTRINSIC,
    PREDICATE,
    SHUFFLE_MASK,
    LANE_MASK,
    DEBUG_INSTRUCTION_REFERENCE
  }

  // The flags of a register operand.
  public static final int DEF = 1;
  public static final int IMPLICIT = 1 << 1;
  public static final int DEAD = 1 << 2;
  public static final int KILL = 1 << 3;
  public static final int UNDEF = 1 << 4;
  public static final int INTERNAL = 1 << 5;
  public static final int EARLY_CLOBBER = 1 << 6;
  public static final int DEBUG = 1 << 7;
  public static final int RENAMABLE = 1 << 8;

  private final Kind kind;
  private int flags;
  private long value;
  private @Nullable Object payload;
  private @Nullable SubregisterIndex subregister;
  private TargetFlag targetFlag = TargetFlag.NONE;
  @Nullable MachineInstruction instruction;
  @Nullable Operand tied;
  @Nullable Operand previousInChain;
  @Nullable Operand nextInChain;

  private Operand(Kind kind, @Nullable Object payload, long value, int flags) {
    this.kind = kind;
    this.payload = payload;
    this.value = value;
    this.flags = flags;
  }

  public static Operand register(PhysicalRegister register, int flags) {
    return new Operand(Kind.REGISTER, register, 0, flags);
  }

  public static Operand register(VirtualRegister register, int flags) {
    return new Operand(Kind.REGISTER, register, 0, flags);
  }

  public static Operand noRegister(int flags) {
    return new Operand(Kind.REGISTER, null, 0, flags);
  }

  public static Operand immediate(long value) {
    return new Operand(Kind.IMMEDIATE, null, value, 0);
  }

  public static Operand constant(TypedConstant constant) {
    return new Operand(constant.isFloat() ? Kind.TYPED_FLOAT : Kind.TYPED_INTEGER, constant, 0, 0);
  }

  public static Operand block(MachineBlock block) {
    return new Operand(Kind.BLOCK, block, 0, 0);
  }

  public static Operand frameIndex(StackObject object) {
    return new Operand(Kind.FRAME_INDEX, object, 0, 0);
  }

  /** An index into the constant pool or the jump tables, or a target index, by {@code kind}. */
  public static Operand index(Kind kind, int index, long offset) {
    return new Operand(kind, index, offset, 0);
  }

  public static Operand global(GlobalValue global, long offset) {
    return new Operand(Kind.GLOBAL, global, offset, 0);
  }

  public static Operand externalSymbol(String name, long offset) {
    return new Operand(Kind.EXTERNAL_SYMBOL, name, offset, 0);
  }

  public static Operand symbol(String name, long offset) {
    return new Operand(Kind.SYMBOL, name, offset, 0);
  }

  public static Operand blockAddress(BlockAddress address, long offset) {
    return new Operand(Kind.BLOCK_ADDRESS, address, offset, 0);
  }

  public static Operand registerMask(RegisterMask mask) {
    return new Operand(Kind.REGISTER_MASK, mask, 0, 0);
  }

  /** A custom register mask or a live-out list, by {@code kind}. */
  public static Operand registerList(Kind kind, List<PhysicalRegister> registers) {
    return new Operand(kind, registers.toArray(new PhysicalRegister[0]), 0, 0);
  }

  public static Operand metadata(Metadata node) {
    return new Operand(Kind.METADATA, node, 0, 0);
  }

  public static Operand cfi(CfiDirective directive) {
    return new Operand(Kind.CFI, directive, 0, 0);
  }

  public static Operand intrinsic(Intrinsic intrinsic) {
    return new Operand(Kind.INTRINSIC, intrinsic, 0, 0);
  }

  public static Operand predicate(Predicate predicate) {
    return new Operand(Kind.PREDICATE, predicate, 0, 0);
  }

  /** A shuffle mask, with -1 for {@code undef}. */
  public static Operand shuffleMask(int[] elements) {
    return new Operand(Kind.SHUFFLE_MASK, elements.clone(), 0, 0);
  }

  public static Operand laneMask(long mask) {
    return new Operand(Kind.LANE_MASK, null, mask, 0);
  }

  /** A reference to an operand of the instruction with that debug number. */
  public static Operand debugReference(int instructionNumber, long operandIndex) {
    return new Operand(Kind.DEBUG_INSTRUCTION_REFERENCE, instructionNumber, operandIndex, 0);
  }

  /** An equal operand that is in no instruction and is not tied. */
  public Operand copy() {
    Operand copy = new Operand(kind, payload, value, flags);
    copy.subregister = subregister;
    copy.targetFlag = targetFlag;
    return copy;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isRegister() {
    return kind == Kind.REGISTER;
  }

  public boolean isImmediate() {
    return kind == Kind.IMMEDIATE;
  }

  public boolean isBlock() {
    return kind == Kind.BLOCK;
  }

  /** The instruction that this operand has been added to. */
  public MachineInstruction instruction() {
    return Objects.requireNonNull(instruction);
  }

  /** The physical register, or null for any other operand. */
  public @Nullable PhysicalRegister physical() {
    return payload instanceof PhysicalRegister register ? register : null;
  }

  public PhysicalRegister requirePhysical() {
    return expect(PhysicalRegister.class, "a physical register");
  }

  public VirtualRegister requireVirtual() {
    if (payload instanceof VirtualRegister register) {
      return register;
    }
    throw isNot("a virtual register");
  }

  /** The virtual register, or null for any other operand. */
  public @Nullable VirtualRegister virtual() {
    return payload instanceof VirtualRegister register ? register : null;
  }

  /** The type of a generic virtual register, or null for any other operand. */
  public @Nullable LowLevelType type() {
    return payload instanceof VirtualRegister register ? register.type() : null;
  }

  /** Whether both operands name the same register, whatever their subregister indices. */
  public boolean hasSameRegister(Operand other) {
    return isRegister() && other.isRegister() && payload == other.payload;
  }

  public void setRegister(PhysicalRegister register) {
    change(register, flags & ~RENAMABLE);
  }

  public void setRegister(VirtualRegister register) {
    change(register, flags & ~RENAMABLE);
  }

  public @Nullable SubregisterIndex subregister() {
    return subregister;
  }

  /** Sets the subregister index, and returns this operand. */
  public Operand setSubregister(@Nullable SubregisterIndex index) {
    subregister = index;
    return this;
  }

  public int flags() {
    return flags;
  }

  /** Whether any of the given flags is set. */
  public boolean has(int flag) {
    return (flags & flag) != 0;
  }

  public void setFlag(int flag, boolean on) {
    int changed = on ? flags | flag : flags & ~flag;
    if (((changed ^ flags) & DEF) != 0) {
      change(payload, changed);
    }
    flags = changed;
  }

  public boolean isDef() {
    return (flags & DEF) != 0;
  }

  public boolean isUse() {
    return kind == Kind.REGISTER && (flags & DEF) == 0;
  }

  public boolean isImplicit() {
    return (flags & IMPLICIT) != 0;
  }

  public boolean isDead() {
    return (flags & DEAD) != 0;
  }

  public boolean isKill() {
    return (flags & KILL) != 0;
  }

  public void setKill(boolean kill) {
    setFlag(KILL, kill);
  }

  public boolean isUndef() {
    return (flags & UNDEF) != 0;
  }

  public boolean isDebug() {
    return (flags & DEBUG) != 0;
  }

  /** Whether the value from outside the bundle matters: a use, or a write of only a part. */
  public boolean readsRegister() {
    return isRegister() && !has(UNDEF | INTERNAL) && (!isDef() || subregister != null);
  }

  /** The operand that must have the same register; see {@link MachineInstruction#tie}. */
  public @Nullable Operand tied() {
    return tied;
  }

  /** The next operand that names the same virtual register. */
  public @Nullable Operand nextInChain() {
    return nextInChain;
  }

  /** An immediate's value or a lane mask. */
  public long immediate() {
    return value;
  }

  public void setImmediate(long immediate) {
    value = immediate;
  }

  /** What is added to a symbol or an index; the operand number of a debug reference. */
  public long offset() {
    return value;
  }

  public void setOffset(long offset) {
    value = offset;
  }

  public TargetFlag targetFlag() {
    return targetFlag;
  }

  /** Sets the target flag, and returns this operand. */
  public Operand setTargetFlag(TargetFlag flag) {
    targetFlag = flag;
    return this;
  }

  public TypedConstant constant() {
    return expect(TypedConstant.class, "a typed constant");
  }

  public MachineBlock block() {
    return expect(MachineBlock.class, "a block");
  }

  public void setBlock(MachineBlock block) {
    payload = block;
  }

  public StackObject stackObject() {
    return expect(StackObject.class, "a stack object");
  }

  /** The number of one of the index kinds, or the instruction number of a debug reference. */
  public int index() {
    return expect(Integer.class, "an index");
  }

  public GlobalValue global() {
    return expect(GlobalValue.class, "a global value");
  }

  /** The name of an external symbol or an assembler symbol. */
  public String name() {
    return expect(String.class, "a name");
  }

  public Intrinsic intrinsic() {
    return expect(Intrinsic.class, "an intrinsic");
  }

  public BlockAddress blockAddress() {
    return expect(BlockAddress.class, "a block address");
  }

  public RegisterMask registerMask() {
    return expect(RegisterMask.class, "a register mask");
  }

  /** The registers of a custom mask or a live-out list. */
  public List<PhysicalRegister> registers() {
    return List.of(expect(PhysicalRegister[].class, "a list of registers"));
  }

  /** Whether this is a register mask of either kind under which a call may change the register. */
  public boolean clobbers(PhysicalRegister register) {
    return kind == Kind.REGISTER_MASK
        ? !registerMask().preserves(register)
        : kind == Kind.CUSTOM_REGISTER_MASK && !registers().contains(register);
  }

  public Metadata metadata() {
    return expect(Metadata.class, "metadata");
  }

  public CfiDirective cfi() {
    return expect(CfiDirective.class, "a CFI directive");
  }

  public Predicate predicate() {
    return expect(Predicate.class, "a predicate");
  }

  public int[] shuffleMask() {
    return expect(int[].class, "a shuffle mask").clone();
  }

  /** Whether both hold the same thing. Of the register flags only {@link #DEF} counts. */
  public boolean isIdenticalTo(Operand other) {
    return kind == other.kind
        && value == other.value
        && isDef() == other.isDef()
        && subregister == other.subregister
        && targetFlag == other.targetFlag
        && Objects.deepEquals(payload, other.payload);
  }

  /** Like LLVM's, the verifier lets some operands of the wrong kind through to the passes. */
  private <T> T expect(Class<T> type, String what) {
    if (!type.isInstance(payload)) {
      throw isNot(what);
    }
    return type.cast(Objects.requireNonNull(payload));
  }

  private InputError isNot(String what) {
    MachineInstruction owner = instruction();
    return new InputError(
        owner.span(),
        "operand " + owner.indexOf(this) + " of " + owner.opcode() + " must be " + what);
  }

  private void change(@Nullable Object newPayload, int newFlags) {
    boolean placed = instruction != null && instruction.isPlaced();
    if (placed) {
      unlink();
    }
    payload = newPayload;
    flags = newFlags;
    if (placed) {
      link(instruction().function().contents());
    }
  }

  void link(Contents contents) {
    contents.add(this);
    if (payload instanceof VirtualRegister register) {
      register.link(this);
    }
  }

  void unlink() {
    if (payload instanceof VirtualRegister register) {
      register.unlink(this);
    }
  }

  /** A short form for debugging; the MIR printer gives the real one. */
  @Override
  public String toString() {
    return payload != null ? payload.toString() : isRegister() ? "$noreg" : Long.toString(value);
  }
}
