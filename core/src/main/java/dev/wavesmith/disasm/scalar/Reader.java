package dev.wavesmith.disasm.scalar;

import dev.wavesmith.isa.ConstantCodes;
import dev.wavesmith.isa.Decoder;
import dev.wavesmith.isa.Form;
import dev.wavesmith.isa.Instruction;
import dev.wavesmith.isa.Slot;
import dev.wavesmith.isa.Syntax;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.ElfSection;
import java.util.IdentityHashMap;

/** Decodes the code of an image for one target. Not for sharing between threads. */
public final class Reader {
  /** The source codes that say a 64-bit or a 32-bit literal follows. */
  private static final int FIRST_LITERAL_CODE = 254;

  final Image image;
  final Target target;

  /** The instruction that was read last. */
  final Instruction instruction = new Instruction();

  private final Instruction spare = new Instruction();
  private final Decoder decoder;
  private final ConstantCodes constants;
  private final IdentityHashMap<Form, Effect> effects = new IdentityHashMap<>();

  public Reader(Image image, Target target) {
    this.image = image;
    this.target = target;
    decoder = new Decoder(target);
    constants = new ConstantCodes(target);
  }

  public Target target() {
    return target;
  }

  /** Decodes the instruction at a place, and returns its size; 0 if there is none. */
  int read(Location place) {
    return decode(place, instruction);
  }

  /** What a term adds to a sum; unknown if the image has no such number. */
  public Value valueOf(Term term) {
    if (term.isData()) {
      return image.holds(term.holder(), Integer.BYTES) ? image.valueOf(term) : Value.Opaque.UNKNOWN;
    }
    return decode(term.holder(), spare) == 0 ? Value.Opaque.UNKNOWN : image.valueOf(term, spare);
  }

  /** Whether a term is the literal that follows its instruction, and not a field within it. */
  public boolean isLiteral(Term term) {
    int size = term.isData() ? 0 : decode(term.holder(), spare);
    Slot slot = size == 0 || size == spare.form().size() ? null : spare.form().slot(term.role());
    return slot != null
        && slot.syntax == Syntax.OPERAND
        && constants.code(spare, slot) >= FIRST_LITERAL_CODE;
  }

  /** Whether the instruction at a place reads the program counter, changes it or ends the wave. */
  public boolean steers(Location place) {
    return decode(place, spare) > 0 && effectOf(spare).kind.steers();
  }

  boolean isGetPc(Location place) {
    return decode(place, spare) > 0 && effectOf(spare).kind == Effect.Kind.GET_PC;
  }

  private int decode(Location place, Instruction into) {
    if (!image.holds(place, Integer.BYTES)) {
      return 0;
    }
    ElfSection section = image.file.section(place.section());
    int start = (int) section.offset();
    int end = start + (int) section.size();
    return decoder.decode(image.file.data(), start + (int) place.offset(), end, into);
  }

  /** How many bytes to pass over where there is no instruction. */
  int lengthOfUnknown(Location place) {
    return image.holds(place, Long.BYTES) && Decoder.startsLongEncoding(image.word(place))
        ? Long.BYTES
        : Integer.BYTES;
  }

  Effect effectOf(Instruction decoded) {
    Effect effect = effects.get(decoded.form());
    if (effect == null) {
      effect = new Effect(decoded);
      effects.put(decoded.form(), effect);
    }
    return effect;
  }
}
