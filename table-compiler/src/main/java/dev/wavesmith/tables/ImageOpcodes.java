package dev.wavesmith.tables;

import dev.wavesmith.tables.ImageRules.Result;
import dev.wavesmith.tables.mir.MirOpcode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The MIR opcodes of the forms that {@link ImageRules} made for one variant. A form takes data and
 * addresses of several widths, and each choice has an opcode, whose name has the dwords of both and
 * the encoding: {@code IMAGE_SAMPLE_V4_V2_nsa_gfx10}.
 */
final class ImageOpcodes {
  static final String USUAL = "mimg vm-cnt exp-cnt reads=exec size=8 sched=vmem ";

  /** What the end of an opcode's name stands for. Only atomics tell SI from VI. */
  enum Encoding {
    OLD("", Family.GFX6, Family.GFX9, 0),
    SI("_si", Family.GFX6, Family.GFX7, 0),
    VI("_vi", Family.GFX8, Family.GFX9, 0),
    GFX90A("_gfx90a", Family.GFX90A, Family.GFX940, 0),
    GFX10("_gfx10", Family.GFX10, Family.GFX10, 0),
    GFX10_NSA("_nsa_gfx10", Family.GFX10, Family.GFX10, 13),
    GFX11("_gfx11", Family.GFX11, Family.GFX1170, 0),
    GFX11_NSA("_nsa_gfx11", Family.GFX11, Family.GFX1170, 5),
    GFX12("_gfx12", Family.GFX12, Family.GFX1250, 5);

    final String suffix;
    final Family first;
    final Family last;

    /** The most address operands, or 0 if the address is one run of registers. */
    final int fields;

    Encoding(String suffix, Family first, Family last, int fields) {
      this.suffix = suffix;
      this.first = first;
      this.last = last;
      this.fields = fields;
    }

    boolean serves(Operation operation) {
      return operation.family().isBetween(first, last);
    }
  }

  private final InstructionRow row;
  private final Result result;
  private final List<FormBuilder> forms;
  private final List<String> parts;
  private final boolean hasSampler;
  private final boolean isGather;
  private final boolean isAtomic;
  private final boolean isStore;

  ImageOpcodes(InstructionRow row, Result result, List<FormBuilder> forms) {
    this.result = result;
    this.forms = forms;
    this.row = row;
    parts = List.of(row.operation().note("address", "").split(","));
    hasSampler = row.has("sample") || row.has("gather");
    isGather = row.has("gather") || row.has("four-samples");
    isAtomic = row.has("atomic");
    isStore = row.has("store");
  }

  void define(InstructionSet table) {
    boolean implicitDerivatives =
        hasSampler && !parts.contains("lod") && !row.named(".*_(lz|c?d)(_.*)?");
    MirOpcode base =
        row.opcode(
            USUAL
                + (isAtomic
                    ? MemoryRules.access(row) + " side-effects"
                    : isStore ? "store" : "load")
                + (isAtomic || isStore ? " disable-wqm" : "")
                + (isGather ? " gather4" : "")
                + (implicitDerivatives ? " wqm" : ""));
    for (Encoding encoding : Stream.of(Encoding.values()).filter(this::has).toList()) {
      List<MirOpcode> opcodes = new ArrayList<>();
      for (int address : addressSizes(encoding.fields > 0)) {
        if (address > 1 || encoding.fields == 0 || encoding == Encoding.GFX12) {
          for (int data : result == Result.ABSENT ? List.of(0) : sizes(forms.get(0), "vdata")) {
            opcodes.add(
                table.define(addRest(withData(base, data, encoding, address), encoding, address)));
          }
        }
      }
      for (FormBuilder form : forms) {
        if (encoding.serves(form.operation) && isScattered(form) == encoding.fields > 0) {
          form.standsFor(opcodes.stream().filter(each -> fields(each) == fields(form)).toList());
        }
      }
    }
  }

  private boolean has(Encoding encoding) {
    boolean isEncoded = forms.stream().anyMatch(form -> encoding.serves(form.operation));
    return switch (encoding) {
      case OLD -> !isAtomic && result != Result.ABSENT && row.existsIn(Family.GFX6, Family.GFX10);
      case SI, VI -> isAtomic && isEncoded;
      case GFX90A -> isEncoded || row.named("image_get_lod");
      default -> isEncoded;
    };
  }

  private MirOpcode withData(MirOpcode base, int data, Encoding encoding, int address) {
    String end = "_V" + address + encoding.suffix;
    if (result == Result.ABSENT) {
      return base.variant("_nortn" + end).notes("store");
    }
    boolean isAligned = encoding == Encoding.GFX90A && !hasSampler && data > 1;
    String type = "data" + 32 * data + (isAligned ? "-aligned" : "");
    MirOpcode opcode = base.variant((result == Result.DROPPED ? "_NORTN_V" : "_V") + data + end);
    if (isAtomic && result == Result.USUAL) {
      return opcode
          .def("vdst=" + type)
          .use("vdata=" + type + "@0")
          .notes("-atomic-no-return atomic-return");
    }
    return isStore || isAtomic ? opcode.use("vdata=" + type) : opcode.def("vdata=" + type);
  }

  private static int fields(FormBuilder form) {
    return (int) form.slots.stream().filter(slot -> slot.role().startsWith("vaddr")).count();
  }

  private static int fields(MirOpcode opcode) {
    return (int) opcode.uses.stream().filter(operand -> operand.startsWith("vaddr")).count();
  }

  private static boolean isScattered(FormBuilder form) {
    return fields(form) > 1 || form.operation.family().isAtLeast(Family.GFX12);
  }

  /** Those of one run of registers, or the sums of the separately named ones. */
  private List<Integer> addressSizes(boolean isScattered) {
    Set<Integer> sizes = new TreeSet<>();
    for (FormBuilder form : forms) {
      int last = fields(form) - 1;
      if (isScattered == isScattered(form)) {
        sizes(form, "vaddr" + last).forEach(size -> sizes.add(last + size));
      }
    }
    return List.copyOf(sizes);
  }

  private static List<Integer> sizes(FormBuilder form, String role) {
    long widths = form.slot(role).orElseThrow().widths();
    return BitSet.valueOf(new long[] {widths}).stream().boxed().toList();
  }

  private MirOpcode addRest(MirOpcode opcode, Encoding encoding, int address) {
    boolean isNew = encoding == Encoding.GFX12;
    boolean hasDim = encoding.first.isAtLeast(Family.GFX10);
    boolean isSample = hasSampler || isGather;
    if (encoding.fields > 0) {
      // The last address field takes all that remains.
      int fields = Math.min(address, isNew && isSample ? 4 : encoding.fields);
      for (int i = 0; i < fields; i++) {
        opcode.use("vaddr" + i + "=v" + 32 * (i + 1 < fields ? 1 : address - i));
      }
    } else {
      String tuple = isAtomic || isStore ? "VReg_" + 32 * address : "v" + 32 * address;
      boolean isAligned = encoding == Encoding.GFX90A && !hasSampler && address > 1;
      opcode.use(
          (hasDim ? "vaddr0=" : "vaddr=")
              + (isAligned ? "VReg_" + 32 * address + "_Align2" : tuple));
    }
    return opcode
        .use("srsrc=SReg_256_XNULL")
        .useIf(hasSampler, "ssamp=SReg_128_XNULL")
        .use(hasDim ? "dmask=imm,dim=imm" : "dmask=imm")
        .useIf(!isNew || isSample, "unorm=imm")
        .use(hasDim ? "cpol=imm,r128=imm,a16=imm" : "cpol=imm,r128=imm")
        .useIf(encoding != Encoding.GFX90A, "tfe=imm")
        .useIf(!isNew || isSample, "lwe=imm")
        .useIf(!hasDim, "da=imm")
        .useIf(!isAtomic && !row.has("no-d16"), "d16=imm")
        .notesIf(isNew, "-mimg size=12 " + (isSample ? "vsample" : "vimage"));
  }
}
