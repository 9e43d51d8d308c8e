package dev.wavesmith.object.descriptor;

import static dev.wavesmith.object.descriptor.KernelDescriptor.ACCUM_GRANULE;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Function;
import dev.wavesmith.mc.Operator;
import dev.wavesmith.object.elf.Bytes;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.source.Sizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a kernel descriptor from the values of its directives: {@link #set} them, then {@link
 * #finish}. A value that is not an {@link Expr.Constant} is kept as an expression, and so is the
 * word that it is part of.
 */
public final class DescriptorBuilder {
  private static final int MAX_ACCUM_OFFSET = 256;

  /** Bits of one 32-bit word that no directive covers. */
  public record RawBits(int offset, long mask, long value) {}

  private record Assignment(Field field, Expr bits) {}

  private final Target target;
  private final Map<Field, Expr> given = new HashMap<>();
  private final List<Assignment> assignments = new ArrayList<>();
  private final List<RawBits> rawBits = new ArrayList<>();
  private final byte[] constantBits = new byte[KernelDescriptor.SIZE];
  private final List<Word> symbolicWords = new ArrayList<>();

  /** Starts from the values that LLVM assumes for directives that are left out. */
  public DescriptorBuilder(Target target) {
    this.target = target;
    store(Field.FLOAT_DENORM_MODE_16_64, Expr.of(3));
    enable(Field.DX10_CLAMP, true);
    enable(Field.IEEE_MODE, true);
    enable(Field.SYSTEM_SGPR_WORKGROUP_ID_X, true);
    enable(Field.WAVEFRONT_SIZE32, target.isWave32());
    enable(Field.WORKGROUP_PROCESSOR_MODE, !target.has(Feature.CUMODE));
    enable(Field.MEMORY_ORDERED, true);
    enable(Field.FORWARD_PROGRESS, true);
    enable(Field.TG_SPLIT, target.has(Feature.TGSPLIT));
  }

  public Target target() {
    return target;
  }

  public boolean isSet(Field field) {
    return given.containsKey(field);
  }

  /**
   * Gives a directive its value.
   *
   * @throws FieldError if the value is a number that the field cannot take
   */
  public DescriptorBuilder set(Field field, Expr value) {
    if (value instanceof Expr.Constant constant) {
      check(field, constant.value);
    }
    given.put(field, value);
    if (field.isStoredAsGiven() && field != Field.USER_SGPR_COUNT) {
      store(field, value);
    }
    return this;
  }

  public DescriptorBuilder set(Field field, long value) {
    return set(field, Expr.of(value));
  }

  /** Overrides bits, whatever the directives make of them. */
  public void setRaw(RawBits bits) {
    rawBits.add(bits);
  }

  public List<RawBits> rawBits() {
    return rawBits;
  }

  /**
   * Derives the counts, and checks that the fields go together.
   *
   * @throws FieldError if they do not
   */
  public DescriptorBuilder finish() {
    require(Field.NEXT_FREE_VGPR);
    require(Field.NEXT_FREE_SGPR);
    if (constant(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH) != 0) {
      // Preloaded arguments need their registers even if the code never names them.
      Expr numbered = call(Function.MAX, value(Field.NEXT_FREE_SGPR), Expr.of(userSgprs()));
      given.put(Field.NEXT_FREE_SGPR, numbered);
    }
    Expr sgprs = allocatedSgprs();
    storeBlocks(Field.NEXT_FREE_VGPR, value(Field.NEXT_FREE_VGPR), vgprGranule());
    storeBlocks(Field.NEXT_FREE_SGPR, sgprs, Target.SGPR_ENCODING_GRANULE);
    storeUserSgprs();
    checkPreload();
    if (Field.ACCUM_OFFSET.existsOn(target)) {
      storeAccumOffset();
    }
    checkSharedVgprs();
    return this;
  }

  /**
   * Holds a finished kernel to the user SGPRs that the GPU has. The field has room for more, which
   * graphics shaders use.
   *
   * @throws FieldError if it asks for more
   */
  public DescriptorBuilder requireUserSgprsToExist() {
    if (userSgprs() > target.gpu().userSgprs()) {
      throw new FieldError(
          Field.USER_SGPR_COUNT,
          "too many user SGPRs enabled, found "
              + userSgprs()
              + ", but only "
              + target.gpu().userSgprs()
              + " are supported",
          null);
    }
    return this;
  }

  /** The value that a field's directive has in the finished descriptor. */
  public Expr value(Field field) {
    return switch (field) {
      case NEXT_FREE_VGPR, NEXT_FREE_SGPR, RESERVE_VCC, RESERVE_FLAT_SCRATCH ->
          given.getOrDefault(field, Expr.of(1));
      case RESERVE_XNACK_MASK -> Expr.of(ElfIdentity.mayBeOn(target.xnack()) ? 1 : 0);
      case ACCUM_OFFSET ->
          apply(apply(bits(field), Operator.ADD, 1), Operator.MULTIPLY, ACCUM_GRANULE);
      default -> bits(field);
    };
  }

  /** A field's bits as they are stored. */
  public Expr bits(Field field) {
    if (isWholeWord(field)) {
      return word(field.word());
    }
    Expr masked = apply(word(field.word()), Operator.AND, mask(field));
    return apply(masked, Operator.SHIFT_RIGHT, field.shift());
  }

  /** A word's value, without the raw bits. */
  public Expr word(Word word) {
    if (!symbolicWords.contains(word)) {
      return Expr.of(Bytes.get(constantBits, word.offset(), word.size()));
    }
    Expr result = Expr.of(0);
    for (Assignment each : assignments) {
      Field field = each.field();
      if (field.word() == word) {
        Expr cleared = Expr.binary(result, Operator.AND, Expr.unary('~', Expr.of(mask(field))));
        Expr shifted = Expr.binary(each.bits(), Operator.SHIFT_LEFT, Expr.of(field.shift()));
        result = isWholeWord(field) ? each.bits() : Expr.binary(cleared, Operator.OR, shifted);
      }
    }
    return result;
  }

  /** The finished descriptor, in which the entry offset and symbolic fields are zero. */
  public KernelDescriptor constantPart() {
    byte[] bytes = constantBits.clone();
    for (RawBits raw : rawBits) {
      long old = Bytes.get(bytes, raw.offset(), 4);
      Bytes.put(bytes, raw.offset(), 4, (old & ~raw.mask()) | raw.value());
    }
    return new KernelDescriptor(target, bytes, 0);
  }

  private void check(Field field, long value) {
    if (field == Field.RESERVE_XNACK_MASK && value >>> 1 == 0) {
      if (value != number(value(field))) {
        throw new FieldError(
            field,
            ".amdhsa_reserve_xnack_mask does not match target id",
            "the mask is reserved unless the target id says xnack-; leave the directive out");
      }
      return;
    }
    long limit = field.isStoredAsGiven() ? field.limit(target) : Long.MAX_VALUE;
    if (field == Field.USER_SGPR_KERNARG_PRELOAD_LENGTH) {
      limit = Math.min(limit, target.gpu().userSgprs());
    } else if (field == Field.USER_SGPR_COUNT) {
      limit = Long.MAX_VALUE;
    } else if (field.limit(target) == 0) {
      limit = 1;
    }
    if (value < 0 || value > limit) {
      throw outOfRange(
          field, limit == Long.MAX_VALUE ? "must not be negative" : "takes 0 to " + limit);
    }
  }

  private void require(Field field) {
    if (!isSet(field)) {
      throw new FieldError(null, field.directive() + " directive is required", null);
    }
  }

  private int vgprGranule() {
    boolean wave32 =
        Field.WAVEFRONT_SIZE32.existsOn(target) && constant(Field.WAVEFRONT_SIZE32) != 0;
    return KernelDescriptor.vgprGranule(target, wave32);
  }

  /** The numbered SGPRs plus the reserved ones. Where a wave always gets all, the count is 0. */
  private Expr allocatedSgprs() {
    if (target.has(Feature.FIXED_SGPR_ALLOCATION)) {
      return Expr.of(0);
    }
    Expr numbered = value(Field.NEXT_FREE_SGPR);
    Expr[] uses = {
      value(Field.RESERVE_VCC), value(Field.RESERVE_FLAT_SCRATCH), value(Field.RESERVE_XNACK_MASK)
    };
    // Beside a symbolic count, LLVM prints the call and not its value.
    Expr reserved =
        numbered instanceof Expr.Constant
            ? call(Function.EXTRA_SGPRS, uses)
            : Expr.call(Function.EXTRA_SGPRS, target, List.of(uses));
    Expr all = apply(numbered, Operator.ADD, reserved);
    boolean initBug = target.has(Feature.SGPR_INIT_BUG);
    boolean reservedCount = initBug || target.has(Feature.SPECIAL_SGPRS_COUNT);
    int limit = target.gpu().addressableSgprs();
    if (number(reservedCount ? all : numbered) > limit) {
      throw outOfRange(
          Field.NEXT_FREE_SGPR,
          "can be at most " + limit + (reservedCount ? ", less the reserved SGPRs" : ""));
    }
    return initBug ? Expr.of(KernelDescriptor.SGPRS_WITH_INIT_BUG) : all;
  }

  private void storeBlocks(Field field, Expr registers, int granule) {
    Expr aligned =
        call(Function.ALIGN_TO, call(Function.MAX, registers, Expr.of(1)), Expr.of(granule));
    Expr blocks = apply(apply(aligned, Operator.DIVIDE, granule), Operator.SUBTRACT, 1);
    if (Long.compareUnsigned(number(blocks), field.limit(target)) > 0) {
      throw outOfRange(field, "can be at most " + (field.limit(target) + 1) * granule);
    }
    store(field, blocks);
  }

  private long impliedUserSgprs() {
    long implied = 0;
    for (Map.Entry<Field, Expr> entry : given.entrySet()) {
      implied += entry.getKey().userSgprs() * number(entry.getValue());
    }
    return implied;
  }

  private long userSgprs() {
    return isSet(Field.USER_SGPR_COUNT)
        ? number(given.get(Field.USER_SGPR_COUNT))
        : impliedUserSgprs();
  }

  private void storeUserSgprs() {
    long implied = impliedUserSgprs();
    long count = userSgprs();
    if (count < implied) {
      throw new FieldError(
          null,
          "amdgpu_user_sgpr_count smaller than than implied by enabled user SGPRs",
          "the enabled ones take " + implied);
    }
    long limit = Field.USER_SGPR_COUNT.limit(target);
    if (count > limit) {
      throw new FieldError(null, "too many user SGPRs enabled", "there is room for " + limit);
    }
    store(Field.USER_SGPR_COUNT, Expr.of(count));
  }

  private void checkPreload() {
    if (symbolicWords.contains(Word.KERNARG_SIZE)) {
      throw new FieldError(null, "Kernarg size should be resolvable", null);
    }
    long length = constant(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH);
    long end = Integer.BYTES * (length + constant(Field.USER_SGPR_KERNARG_PRELOAD_OFFSET));
    long size = constant(Field.KERNARG_SIZE);
    if (length != 0 && size != 0 && end > size) {
      throw new FieldError(
          null,
          "Kernarg preload length + offset is larger than the kernarg segment size",
          "the preloaded words end at byte " + end + " of " + size);
    }
  }

  private void storeAccumOffset() {
    require(Field.ACCUM_OFFSET);
    Expr offset = given.getOrDefault(Field.ACCUM_OFFSET, Expr.of(0));
    if (offset instanceof Expr.Constant constant) {
      if (constant.value < ACCUM_GRANULE
          || constant.value > MAX_ACCUM_OFFSET
          || constant.value % ACCUM_GRANULE != 0) {
        throw new FieldError(
            null, "accum_offset should be in range [4..256] in increments of 4", null);
      }
      if (value(Field.NEXT_FREE_VGPR) instanceof Expr.Constant vgprs
          && constant.value > Sizes.alignUp(Math.max(1, vgprs.value), ACCUM_GRANULE)) {
        throw new FieldError(
            null,
            "accum_offset exceeds total VGPR allocation",
            ".amdhsa_next_free_vgpr counts VGPRs and AGPRs; the AGPRs start at the offset");
      }
    }
    Expr blocks = apply(offset, Operator.DIVIDE, ACCUM_GRANULE);
    store(Field.ACCUM_OFFSET, apply(blocks, Operator.SUBTRACT, 1));
  }

  private void checkSharedVgprs() {
    if (!Field.SHARED_VGPR_COUNT.existsOn(target)) {
      return;
    }
    long shared = constant(Field.SHARED_VGPR_COUNT);
    if (shared != 0 && isSet(Field.WAVEFRONT_SIZE32) && constant(Field.WAVEFRONT_SIZE32) != 0) {
      throw new FieldError(
          null, "shared_vgpr_count directive not valid on wavefront size 32", null);
    }
    if (2 * shared + constant(Field.NEXT_FREE_VGPR) > Field.NEXT_FREE_VGPR.limit(target)) {
      throw new FieldError(
          null,
          "shared_vgpr_count*2 + compute_pgm_rsrc1.GRANULATED_WORKITEM_VGPR_COUNT cannot exceed 63",
          null);
    }
  }

  private void enable(Field field, boolean enabled) {
    if (enabled && field.existsOn(target)) {
      store(field, Expr.of(1));
    }
  }

  private void store(Field field, Expr bits) {
    Word word = field.word();
    assignments.add(new Assignment(field, bits));
    if (!(bits instanceof Expr.Constant)) {
      symbolicWords.add(word);
    }
    long others = Bytes.get(constantBits, word.offset(), word.size()) & ~mask(field);
    Bytes.put(constantBits, word.offset(), word.size(), others | number(bits) << field.shift());
  }

  private long constant(Field field) {
    Word word = field.word();
    return (Bytes.get(constantBits, word.offset(), word.size()) & mask(field)) >>> field.shift();
  }

  private long mask(Field field) {
    return field.limit(target) << field.shift();
  }

  private boolean isWholeWord(Field field) {
    return field.limit(target) == 0xffffffffL;
  }

  /** A constant's value; zero for an expression, which is checked by nothing. */
  private static long number(@Nullable Expr value) {
    return value instanceof Expr.Constant constant ? constant.value : 0;
  }

  private static Expr apply(Expr left, Operator operator, long right) {
    return apply(left, operator, Expr.of(right));
  }

  private static Expr apply(Expr left, Operator operator, Expr right) {
    return left instanceof Expr.Constant first && right instanceof Expr.Constant second
        ? Expr.of(operator.apply(first.value, second.value))
        : Expr.binary(left, operator, right);
  }

  private Expr call(Function function, Expr... arguments) {
    long[] numbers = new long[arguments.length];
    for (int index = 0; index < numbers.length; index++) {
      if (!(arguments[index] instanceof Expr.Constant constant)) {
        return Expr.call(function, target, List.of(arguments));
      }
      numbers[index] = constant.value;
    }
    return Expr.of(function.apply(target, numbers));
  }

  private static FieldError outOfRange(Field field, String rule) {
    return new FieldError(field, "value out of range", field.directive() + " " + rule);
  }
}
