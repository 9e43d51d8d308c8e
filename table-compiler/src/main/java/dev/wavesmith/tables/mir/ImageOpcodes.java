package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Family;
import dev.wavesmith.tables.FormBuilder;
import dev.wavesmith.tables.OperandSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The MIR opcodes of image, ray and tensor rows. An image opcode names the dwords of its data and
 * of its address, and its encoding: {@code IMAGE_SAMPLE_V4_V2_nsa_gfx10}.
 */
final class ImageOpcodes {
  private static final String USUAL = "mimg vm-cnt exp-cnt reads=exec size=8 sched=vmem ";
  private static final String GFX12 = "_gfx12";
  private static final String GFX90A = "_gfx90a";

  private final MirRow row;
  private final List<String> parts;
  private final boolean hasSampler;
  private final boolean isGather;
  private final boolean isAtomic;
  private final boolean isStore;

  private ImageOpcodes(MirRow row) {
    this.row = row;
    parts = List.of(row.operation().note("address", "").split(","));
    hasSampler = row.has("sample") || row.has("gather");
    isGather = row.has("gather") || row.has("four-samples");
    isAtomic = row.has("atomic");
    isStore = row.has("store");
  }

  static List<MirOpcode> image(MirRow row) {
    return new ImageOpcodes(row).all();
  }

  private List<MirOpcode> all() {
    boolean implicitDerivatives =
        hasSampler && !parts.contains("lod") && !row.named(".*_(lz|c?d)(_.*)?");
    MirOpcode base =
        row.opcode(
            USUAL
                + (isAtomic
                    ? MemoryOpcodes.access(row) + " side-effects"
                    : isStore ? "store" : "load")
                + (isAtomic || isStore ? " disable-wqm" : "")
                + (isGather ? " gather4" : "")
                + (implicitDerivatives ? " wqm" : ""));
    List<MirOpcode> opcodes = new ArrayList<>();
    for (String encoding : encodings()) {
      boolean isScattered = encoding.contains("nsa") || encoding.equals(GFX12);
      for (int address : addressSizes(isScattered)) {
        if (address == 1 && encoding.contains("nsa")) {
          continue;
        }
        for (int data : dataSizes()) {
          addData(base, "_V" + data + "_V" + address + encoding, data, encoding, address, opcodes);
        }
        if (row.has("optional-result") && encoding.matches(".*gfx1.")) {
          MirOpcode prefetch = base.variant("_nortn_V" + address + encoding).notes("store");
          opcodes.add(addRest(prefetch, encoding, address));
        }
      }
    }
    return opcodes;
  }

  private void addData(
      MirOpcode base, String suffix, int data, String encoding, int address, List<MirOpcode> out) {
    boolean isAligned = encoding.equals(GFX90A) && !hasSampler;
    String type = "data" + 32 * data + (isAligned && data > 1 ? "-aligned" : "");
    MirOpcode opcode = base.variant(suffix);
    if (isAtomic) {
      out.add(addRest(base.variant("_NORTN" + suffix).use("vdata=" + type), encoding, address));
      opcode
          .def("vdst=" + type)
          .use("vdata=" + type + "@0")
          .notes("-atomic-no-return atomic-return");
    } else {
      (isStore ? opcode.uses : opcode.defs).add("vdata=" + type);
    }
    out.add(addRest(opcode, encoding, address));
  }

  private List<String> encodings() {
    List<String> encodings = new ArrayList<>();
    if (isAtomic) {
      addIf(encodings, row.existsIn(Family.GFX6), "_si");
      addIf(encodings, row.existsIn(Family.GFX8), "_vi");
    } else {
      addIf(encodings, row.existsIn(Family.GFX6, Family.GFX10), "");
    }
    addIf(encodings, row.existsIn(Family.GFX90A) || row.named("image_get_lod"), GFX90A);
    addIf(encodings, row.existsIn(Family.GFX10), "_gfx10", "_nsa_gfx10");
    addIf(encodings, row.existsIn(Family.GFX11), "_gfx11", "_nsa_gfx11");
    addIf(encodings, row.existsIn(Family.GFX12), GFX12);
    return encodings;
  }

  private static void addIf(List<String> list, boolean condition, String... items) {
    if (condition) {
      Collections.addAll(list, items);
    }
  }

  private List<Integer> dataSizes() {
    return sizes(row.form("(nsa\\d+)?").orElseThrow(), "vdata");
  }

  /** Those of one run of registers, or the sums of the separately named ones. */
  private List<Integer> addressSizes(boolean isScattered) {
    Set<Integer> sizes = new TreeSet<>();
    for (FormBuilder form : row.forms()) {
      int last =
          form.tag.contains("nsa") ? Integer.parseInt(form.tag.replaceAll("\\D", "")) - 1 : 0;
      if (isScattered == (last > 0 || form.operation.family().isAtLeast(Family.GFX12))) {
        sizes(form, "vaddr" + last).forEach(size -> sizes.add(last + size));
      }
    }
    return List.copyOf(sizes);
  }

  private static List<Integer> sizes(FormBuilder form, String role) {
    long widths = form.slot(role).orElseThrow().widths();
    return BitSet.valueOf(new long[] {widths}).stream().boxed().toList();
  }

  private MirOpcode addRest(MirOpcode opcode, String encoding, int address) {
    boolean isNew = encoding.equals(GFX12);
    boolean hasDim = encoding.matches(".*gfx1.");
    boolean isSample = hasSampler || isGather;
    if (isNew || encoding.contains("nsa")) {
      // The last address field takes all that remains.
      int fields = Math.min(address, encoding.contains("gfx10") ? 13 : isNew && isSample ? 4 : 5);
      for (int i = 0; i < fields; i++) {
        opcode.use("vaddr" + i + "=v" + 32 * (i + 1 < fields ? 1 : address - i));
      }
    } else {
      String tuple = isAtomic || isStore ? "VReg_" + 32 * address : "v" + 32 * address;
      boolean isAligned = encoding.equals(GFX90A) && !hasSampler && address > 1;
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
        .useIf(!encoding.equals(GFX90A), "tfe=imm")
        .useIf(!isNew || isSample, "lwe=imm")
        .useIf(!hasDim, "da=imm")
        .useIf(!isAtomic && !row.has("no-d16"), "d16=imm")
        .notesIf(isNew, "-mimg size=12 " + (isSample ? "vsample" : "vimage"));
  }

  static List<MirOpcode> ray(MirRow row) {
    MirOpcode base = row.opcode(USUAL + "load").def("vdata=VReg_" + row.results().get(0).bits());
    List<Integer> fields = row.sources().stream().map(OperandSpec::bits).toList();
    if (row.has("updates-ray")) {
      MirOpcode opcode = ray(base, GFX12, fields).def("ray_origin_out=VReg_96,ray_dir_out=VReg_96");
      opcode.uses.set(2, opcode.uses.get(2) + "@1");
      opcode.uses.set(3, opcode.uses.get(3) + "@2");
      return List.of(opcode);
    }
    List<MirOpcode> opcodes = new ArrayList<>();
    for (String precision : List.of("", "_a16")) {
      // Sixteen-bit directions share one field with their inverses.
      List<Integer> used = precision.isEmpty() ? fields : fields.subList(0, 4);
      int bits = used.stream().mapToInt(Integer::intValue).sum();
      MirOpcode opcode = base.variant(precision);
      opcodes.add(ray(opcode, "_sa_gfx10", List.of(bits)));
      opcodes.add(ray(opcode, "_sa_gfx11", List.of(bits)));
      opcodes.add(ray(opcode, "_nsa_gfx10", Collections.nCopies(bits / 32, 32)));
      opcodes.add(ray(opcode, "_nsa_gfx11", used));
      opcodes.add(ray(opcode, GFX12, used));
    }
    opcodes.forEach(opcode -> opcode.use("a16=imm"));
    return opcodes;
  }

  private static MirOpcode ray(MirOpcode base, String encoding, List<Integer> fields) {
    MirOpcode opcode = base.variant(encoding);
    for (int i = 0; i < fields.size(); i++) {
      opcode.use("vaddr" + i + "=v" + fields.get(i));
    }
    return opcode
        .use("srsrc=SReg_128_XNULL")
        .notesIf(encoding.equals(GFX12), "-mimg vimage size=12");
  }

  static List<MirOpcode> tensor(MirRow row) {
    MirOpcode base =
        row.opcode(
                "valu fixed-sources tensor-cnt load store never-atomic writes=tensorcnt"
                    + " reads=exec,tensorcnt sched=vmem+lds")
            .use("vaddr0=SReg_128_XNULL,vaddr1=SReg_256_XNULL");
    return List.of(
        base.variant("_D2").use("r128=imm,cpol=imm"),
        base.use("vaddr2=SReg_128_XNULL,vaddr3=SReg_128_XNULL,r128=imm,cpol=imm"));
  }
}
