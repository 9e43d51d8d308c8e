package dev.wavesmith.isa;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns bytes into instructions for one target. Not for sharing between threads. */
public final class Decoder {
  private static final int CACHE_BITS = 12;

  private final Target target;
  private final FormIndex index;
  private final OperandDecoder operands;
  private final int[] opcodeMasks;
  private final int[] cachedOpcodes = new int[1 << CACHE_BITS];
  private final Form[] @Nullable [] cachedForms = new Form[1 << CACHE_BITS][];
  private final int[] words = new int[Encoder.MAX_SIZE / 4];
  private int wordCount;

  public Decoder(Target target) {
    this.target = target;
    index = FormIndex.of(Family.of(target));
    opcodeMasks = index.opcodeMasks();
    operands = new OperandDecoder(target, words);
  }

  /**
   * Decodes the instruction at {@code at}, reading no further than {@code end}.
   *
   * @return its size, or 0 if the bytes are no instruction of this target
   */
  public int decode(byte[] code, int at, int end, Instruction into) {
    wordCount = Math.min(words.length, (end - at) / 4);
    if (wordCount == 0) {
      return 0;
    }
    for (int i = 0, p = at; i < wordCount; i++, p += 4) {
      words[i] =
          (code[p] & 0xff)
              | (code[p + 1] & 0xff) << 8
              | (code[p + 2] & 0xff) << 16
              | code[p + 3] << 24;
    }

    Form[] forms = candidates(words[0]);
    for (Form form : forms) {
      if (!form.is(Property.DUAL_Y) && matches(form)) {
        operands.start(wordCount);
        boolean valid =
            operands.decode(form, into) && (!into.isPair() || decodeSecond(forms, into));
        if (valid) {
          return form.size() + operands.literalSize();
        }
      }
    }
    return 0;
  }

  /**
   * What is odd about the last instruction, such as a run of SGPRs that is not aligned; or empty.
   */
  public String remark() {
    return operands.remark();
  }

  /** The bits of an instruction's first word that say its format and its operation. */
  public int opcodeBits(int word) {
    return word & opcodeMasks[word >>> 23];
  }

  /**
   * Whether another form than the last instruction's could claim an encoding that shares only the
   * bits under {@code kept} with its first two words.
   */
  public boolean hasRival(Form form, long kept) {
    for (Form earlier : candidates(words[0])) {
      if (earlier == form) {
        break;
      }
      int[] base = earlier.bits.base();
      int[] mask = earlier.bits.mask();
      if (((words[0] ^ base[0]) & mask[0] & (int) kept) == 0
          && (base.length == 1 || ((words[1] ^ base[1]) & mask[1] & (int) (kept >> 32)) == 0)) {
        return true;
      }
    }
    return false;
  }

  private boolean decodeSecond(Form[] forms, Instruction first) {
    for (Form form : forms) {
      if (form.is(Property.DUAL_Y) && matches(form)) {
        Instruction second = first.second();
        boolean valid = operands.decode(form, second);
        if (!form.is(Property.LONG)) {
          second.setRegister(
              Role.VDST, second.register(Role.VDST) | (~first.register(Role.VDST) & 1));
        }
        return valid;
      }
    }
    return false;
  }

  private boolean matches(Form form) {
    int[] base = form.bits.base();
    int[] mask = form.bits.mask();
    if (base.length > wordCount) {
      return false;
    }
    for (int i = 0; i < base.length; i++) {
      if (((words[i] ^ base[i]) & mask[i]) != 0) {
        return false;
      }
    }
    // Of the four codes that its mask admits, only the middle two mark DPP8.
    return !form.is(Property.DPP8) || Integer.bitCount(words[base.length - 2] & 3) == 1;
  }

  private Form[] candidates(int word) {
    int opcode = opcodeBits(word);
    int bucket = (opcode * 0x9e3779b1) >>> (32 - CACHE_BITS);
    Form[] forms = cachedForms[bucket];
    if (forms == null || cachedOpcodes[bucket] != opcode) {
      List<Form> available = new ArrayList<>();
      for (Form form : index.withOpcodeOf(opcode)) {
        if (form.isAvailableOn(target)) {
          available.add(form);
        }
      }
      forms = available.toArray(new Form[0]);
      cachedForms[bucket] = forms;
      cachedOpcodes[bucket] = opcode;
    }
    return forms;
  }

  /** Whether a first word, known or not, has the two high bits that mark the longer encodings. */
  public static boolean startsLongEncoding(int word) {
    return word >>> 30 == 3;
  }
}
