package dev.wavesmith.tables.mir;

import dev.wavesmith.tables.Family;
import dev.wavesmith.tables.OperandSpec;
import java.util.ArrayList;
import java.util.List;

/** The MIR opcodes of scalar memory, data share and buffer rows. */
final class MemoryOpcodes {
  private static final String SCALAR_NOTES = "smem lgkm-cnt sched=smem ";
  private static final List<String> SCALAR_OFFSETS = List.of("_IMM", "_SGPR", "_SGPR_IMM");
  private static final List<String> BUFFER_ADDRESSES =
      List.of("_OFFSET", "_OFFEN", "_IDXEN", "_BOTHEN", "_ADDR64");

  private MemoryOpcodes() {}

  /** What a row does to memory, by its name and whether it gives a result. */
  static String access(MirRow row) {
    if (row.has("atomic")) {
      boolean isFloat = row.named(".*_(b?f\\d\\d|fmin|fmax|fcmpswap|flt)(_x2)?");
      return "load store atomic-no-return" + (isFloat ? " fp-atomic" : "");
    }
    return row.results().isEmpty() ? "store" : "load";
  }

  static MirOpcode returning(MirOpcode atomic) {
    return atomic.variant("_RTN").notes("-atomic-no-return atomic-return");
  }

  static String data(OperandSpec spec, int bits) {
    return (spec.allows("agpr") ? "data" : "v") + bits;
  }

  static String agprs(OperandSpec spec) {
    return spec.bits() == 32 ? "a32" : "AReg_" + spec.bits();
  }

  static List<MirOpcode> scalar(MirRow row) {
    List<OperandSpec> sources = row.sources();
    String base = "";
    if (!sources.isEmpty()) {
      base = sources.get(sources.size() - 1).bits() == 64 ? "sbase=s64" : "sbase=SReg_128_XNULL";
    }
    if (row.has("prefetch")) {
      MirOpcode prefetch = row.opcode(SCALAR_NOTES + "load store never-atomic");
      return List.of(prefetch.use(base).use("offset=imm,soffset=s32,sdata=imm"));
    }
    String result = row.results().isEmpty() ? "" : scalarData(row.results().get(0));
    if (base.isEmpty()) {
      return List.of(
          row.opcode(SCALAR_NOTES + "side-effects").def(result.isEmpty() ? "" : "sdst=" + result));
    }
    return scalarWithOffsets(row, base, result);
  }

  /** The opcodes of a scalar access, one for each way to give its offset. */
  private static List<MirOpcode> scalarWithOffsets(MirRow row, String base, String result) {
    List<OperandSpec> sources = row.sources();
    String data = sources.size() > 1 ? "sdata=" + scalarData(sources.get(0)) : "";
    boolean movesData = !result.isEmpty() || !data.isEmpty();
    String effects =
        row.has("atomic")
            ? "load store atomic-no-return scalar-store side-effects"
            : !result.isEmpty()
                ? "load rematerializable never-atomic"
                : movesData ? "store scalar-store never-atomic" : "side-effects";
    List<MirOpcode> opcodes = new ArrayList<>();
    for (String offset : SCALAR_OFFSETS) {
      MirOpcode opcode =
          row.opcode(SCALAR_NOTES + effects + (row.named("s_scratch.*") ? " reads=flat_scr" : ""))
              .variant(offset)
              .use(row.has("probe") ? "sdata=imm" : data)
              .use(base)
              .useIf(offset.contains("SGPR"), "soffset=s32")
              .useIf(offset.contains("IMM"), "offset=imm")
              .useIf(movesData, "cpol=imm");
      opcodes.add(opcode);
      if (row.has("atomic")) {
        MirOpcode returning = returning(opcode).def("sdst=" + result);
        returning.uses.set(0, data + "@0");
        opcodes.add(returning);
      } else if (!result.isEmpty()) {
        // With XNACK a load may be replayed, so its result must not overwrite its address.
        if (row.results().get(0).bits() > 32) {
          opcodes.add(opcode.variant("_ec").def("sdst=" + result + "!"));
        }
        opcode.def("sdst=" + result);
        // gfx7 alone can put the offset in a literal.
        if (offset.equals("_IMM") && row.existsIn(Family.GFX7)) {
          opcodes.add(opcode.variant("_ci").notes("-rematerializable size=8"));
        }
      } else if (row.has("probe") && offset.equals("_SGPR_IMM")) {
        opcodes.add(opcode.renamed(opcode.operation).variant("_SGPR_OPT_IMM"));
      }
    }
    return opcodes;
  }

  private static String scalarData(OperandSpec spec) {
    return switch (spec.bits()) {
      case 32 -> "SReg_32_XM0_XEXEC";
      case 64 -> "SReg_64_XEXEC";
      default -> "s" + spec.bits();
    };
  }

  /** Before gfx9 every access is bounded by m0, so those rows have a {@code _gfx9} twin without. */
  static List<MirOpcode> dataShare(MirRow row) {
    boolean hasResult = !row.results().isEmpty();
    long dataCount = row.sources().stream().filter(spec -> spec.role().startsWith("data")).count();
    String effects =
        row.named("ds_(read|load).*")
            ? "load"
            : (row.named("ds_write.*") && dataCount > 0 ? "store" : "load store")
                + (dataCount == 0 || row.has("two-offsets") || row.has("gds-only")
                    ? ""
                    : hasResult ? " atomic-return" : " atomic-no-return");
    boolean isOld = !row.isAtLeast(Family.GFX9);
    MirOpcode base =
        row.opcode(
            "ds lgkm-cnt fixed-size size=8 sched=lds "
                + (isOld ? "reads=m0,exec " : "reads=exec ")
                + effects);
    // Several data operands must all be VGPRs or all be AGPRs, which no one class can say.
    boolean inOneFile = dataCount + row.results().size() > 1;
    List<MirOpcode> opcodes = new ArrayList<>();
    opcodes.add(addShareOperands(base.variant(""), row, inOneFile ? "v" : "data"));
    boolean hasTwin =
        (isOld || row.named("ds_cmpstore.*"))
            && base.reads.contains("m0")
            && (row.sources().size() + row.results().size() > 1 && !row.has("gds-only"));
    if (hasTwin) {
      opcodes.add(opcodes.get(0).variant("_gfx9").notes("reads=exec"));
    }
    if (inOneFile && row.existsIn(Family.GFX90A, Family.GFX940)) {
      opcodes.add(addShareOperands(base.variant("_agpr"), row, "a").notes("reads=exec"));
    }
    if (row.named("ds_(read_(.8|u16)|write_b(8|16))")) {
      opcodes.add(addShareOperands(base.variant("_t16"), row, "half").notes("reads=exec"));
    }
    return opcodes;
  }

  private static MirOpcode addShareOperands(MirOpcode opcode, MirRow row, String file) {
    row.results().forEach(result -> opcode.def("vdst=" + shareData(result, file, row)));
    for (OperandSpec source : row.sources()) {
      if (source.role().equals("addr") && row.has("updates-addr")) {
        opcode.def("addr=v32").use("addr_in=v32@1");
      } else {
        boolean isAddress = source.role().equals("addr");
        opcode.use(source.role() + "=" + (isAddress ? "v32" : shareData(source, file, row)));
      }
    }
    return opcode
        .useIf(!row.has("bare"), row.has("two-offsets") ? "offset0=imm,offset1=imm" : "offset=imm")
        .useIf(!row.has("bare") && !row.has("gds-only") && !row.has("lds-only"), "gds=imm")
        .useIf(row.has("merges"), "vdst_in=data32@0")
        .notesIf(row.has("merges"), "tied-source-not-read");
  }

  private static String shareData(OperandSpec spec, String file, MirRow row) {
    return switch (file) {
      case "a" -> agprs(spec);
      case "half" -> "v16";
      case "v" -> "v" + spec.bits();
      default -> row.has("even-data") ? "data32-aligned" : data(spec, spec.bits());
    };
  }

  static List<MirOpcode> buffer(MirRow row) {
    String usual =
        (row.format().equals("MTBUF") ? "mtbuf" : "mubuf")
            + " vm-cnt exp-cnt reads=exec size=8 sched=vmem ";
    List<OperandSpec> data = row.results().isEmpty() ? row.sources() : row.results();
    if (data.isEmpty()) {
      return List.of(
          row.opcode(usual + "side-effects").useIf(row.newest().has("policy"), "cpol=imm"));
    }
    boolean isD16 = row.named(".*format_d16_x.*");
    MirOpcode base =
        row.opcode(
            usual
                + access(row)
                + (row.has("atomic") ? " disable-wqm side-effects" : "")
                + (isD16 ? " d16-buffer" : "")
                + (row.named(".*load.*_d16.*") ? " tied-source-not-read" : ""));
    List<MirOpcode> opcodes = new ArrayList<>();
    OperandSpec spec = data.get(0);
    int unpackedBits = 32 * Integer.parseInt(row.operation().note("components", "1"));
    for (String packing : isD16 ? List.of("", "_gfx80") : List.of("")) {
      int bits = packing.isEmpty() ? spec.bits() : unpackedBits;
      String type = base.has("fp-atomic") && bits <= 64 ? "data" + bits : data(spec, bits);
      addAddresses(base.variant(packing), row, type, opcodes);
      if (row.format().equals("MUBUF") && !row.has("atomic")) {
        addAddresses(base.variant(packing + "_TFE"), row, data(spec, bits + 32), opcodes);
      }
    }
    if (row.views().stream().anyMatch(view -> view.has("lds"))) {
      MirOpcode toLds =
          base.variant("_LDS").notes("valu fixed-sources lgkm-cnt store reads=exec,m0");
      addAddresses(toLds, row, "", opcodes);
    }
    return opcodes;
  }

  /** VBUFFER, from gfx12 on, takes no constant for its scalar offset. */
  private static void addAddresses(
      MirOpcode base, MirRow row, String data, List<MirOpcode> opcodes) {
    boolean isTyped = row.format().equals("MTBUF");
    boolean isLoad = !row.has("atomic") && !row.results().isEmpty();
    for (String encoding : List.of("", "_VBUFFER")) {
      for (String address : BUFFER_ADDRESSES) {
        MirOpcode opcode = base.variant(encoding + address);
        if (!data.isEmpty()) {
          (isLoad ? opcode.defs : opcode.uses).add("vdata=" + data);
        }
        String pair = isTyped ? "vaddr=VReg_64" : "vaddr=v64";
        opcode
            .useIf(!address.equals("_OFFSET"), address.matches("_...EN") ? "vaddr=v32" : pair)
            .use("srsrc=SReg_128_XNULL,soffset=s32" + (encoding.isEmpty() ? ":inline-b32" : ""))
            .use(isTyped ? "offset=imm,format=imm,cpol=imm" : "offset=imm,cpol=imm")
            .useIf(!row.has("atomic"), "swz=any")
            .useIf(row.has("merges"), "vdata_in=" + data + "@0");
        opcodes.add(opcode);
        if (row.has("atomic")) {
          MirOpcode returning = returning(opcode).def("vdata=" + data);
          returning.uses.set(0, "vdata_in=" + data + "@0");
          opcodes.add(returning);
        } else if (!address.equals("_ADDR64")) {
          opcodes.add(opcode.variant("_exact").notes("disable-wqm"));
        }
      }
    }
  }
}
