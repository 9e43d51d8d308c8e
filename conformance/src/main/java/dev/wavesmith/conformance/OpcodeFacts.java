package dev.wavesmith.conformance;

import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.OperandName;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.opcode.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Compares the MIR opcodes and register classes with LLVM's fact tables, and prints each
 * difference.
 *
 * <p>Usage: {@code conformance/program OpcodeFacts}. Any difference fails it.
 */
public final class OpcodeFacts {
  /** LLVM's target flags by bit; a dash is one that we do not keep. */
  private static final String[] FLAGS =
      ("SALU VALU SOP1 SOP2 SOPC SOPK SOPP VOP1 VOP2 VOPC VOP3 - VOP3P VINTRP SDWA DPP TRANS MUBUF"
              + " MTBUF SMEM MIMG VIMAGE VSAMPLE EXPORT FLAT DS SPILL - LDSDIR VINTERP VOPD3 -"
              + " VM_CNT EXP_CNT LGKM_CNT WQM DISABLE_WQM GATHER4 TENSOR_CNT SCALAR_STORE"
              + " FIXED_SIZE ASYNC_CNT VOP3_OP_SEL - - - - - - PACKED D16_BUFFER GLOBAL"
              + " DOUBLE_ROUNDING FP_ATOMIC MAI DOT SCRATCH ATOMIC_NO_RETURN ATOMIC_RETURN WMMA"
              + " TIED_SOURCE_NOT_READ NEVER_UNIFORM GWS SWMMAC")
          .split(" ");

  /** The opcodes that we have from releases after LLVM 22. */
  private static final Pattern NEWER =
      Pattern.compile(
          "G_CTLS|G_MEMSET_INLINE|V_WMMA_F64_16X16X4_F64_.*|V_PK_(FMA|MUL|ADD|MAX_NUM|MIN_NUM)_F64"
              + "|V_PK_(ADD_NC|SUB_NC|LSHL_ADD)_U64|.*_gfx1170");

  private static final int MAYBE_ATOMIC = 43;

  private static final Map<String, String> PROPERTIES =
      Map.of(
          "sideeffects", "SIDE_EFFECTS",
          "fpexcept", "FP_EXCEPTION",
          "indirect", "INDIRECT_BRANCH",
          "commutable", "COMMUTES",
          "moveimm", "MOVE_IMMEDIATE",
          "movereg", "MOVE_REGISTER",
          "remat", "REMATERIALIZABLE",
          "extrasrc", "FIXED_SOURCES",
          "extradef", "FIXED_DEFS");

  /** LLVM's operand types by number. */
  private static final String[] KINDS =
      ("ANY IMMEDIATE REGISTER - BLOCK - T0 T1 T2 - - - UNTYPED_IMMEDIATE B32 B64 B16 F32 F64 BF16"
              + " F16 PK_BF16 PK_F16 SPLAT_F16 PK_B16 LITERAL_PK_F16 PK_B32 PK_F32 INLINE_B16 INLINE_B32"
              + " INLINE_B64 INLINE_BF16 INLINE_F16 INLINE_F32 INLINE_F64 - INLINE_PK_BF16"
              + " INLINE_PK_F16 INLINE_B32 LITERAL_B32 LITERAL_B16 LITERAL_B64 INLINE_B32"
              + " INLINE_F32 INLINE_F64 INLINE_PK_B32 MODIFIERS REGISTER")
          .split(" ");

  private final Map<String, Integer> differences = new TreeMap<>();
  private final Map<String, OperandName> roles = new HashMap<>();
  private final Map<String, String> timings = new HashMap<>();
  private final Map<String, String> timingOfClass = new HashMap<>();

  private OpcodeFacts() {}

  public static void main(String[] args) throws IOException {
    OpcodeFacts facts = new OpcodeFacts();
    for (String[] row : Llvm.facts("timing")) {
      facts.timings.merge(row[1], row[0] + row[2] + row[3] + row[4], String::concat);
    }
    facts.compareClasses(Llvm.facts("register-classes"));
    facts.compareOpcodes(Llvm.facts("opcodes"));
    System.out.println("differences: " + facts.differences);
    System.exit(facts.differences.isEmpty() ? 0 : 1);
  }

  private static List<String> words(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split(" "));
  }

  private void compare(String name, String what, Object theirs, Object ours) {
    if (!theirs.equals(ours)) {
      differences.merge(what, 1, Integer::sum);
      System.out.println(name + " " + what + ": LLVM " + theirs + ", we " + ours);
    }
  }

  private void compareClasses(List<String[]> rows) {
    for (String[] row : rows) {
      RegisterClass ours = RegisterClass.named(row[0].toLowerCase(Locale.ROOT));
      if (ours == null) {
        compare(row[0], "class", "inferred", row[0].matches(".*_(with|and)_.*") ? "inferred" : "");
        continue;
      }
      compare(
          row[0],
          "class",
          List.of(row).subList(0, 4).toString(),
          List.of(ours.name(), ours.id(), ours.bits(), ours.isAllocatable() ? 1 : 0).toString());
      Set<String> members = new HashSet<>();
      ours.members().forEach(member -> members.add(member.name().toUpperCase(Locale.ROOT)));
      compare(row[0], "members", true, members.equals(new HashSet<>(words(row[4]))));
    }
    System.out.println(RegisterClass.all().size() + " register classes");
  }

  private void compareOpcodes(List<String[]> rows) {
    Set<String> known = new HashSet<>();
    int leftOut = 0;
    for (String[] row : rows) {
      known.add(row[0]);
      Opcode ours = Opcode.named(row[0]);
      // LLVM's other opcodes are one generation's encoding of a pseudo, which MIR does not use.
      if (row[5].startsWith("pseudo") || row[0].matches("(IMAGE|V_DUAL)_.*")) {
        // A variant of a real instruction that no GPU encodes may be left out.
        boolean unencodable =
            (row[9].isBlank() && row[0].matches("(V|DS|FLAT|GLOBAL|T?BUFFER)_(?!DUAL).*"))
                || row[0].matches("V_DUAL.*DOT2C.*gfx1250");
        if (ours == null && unencodable) {
          leftOut++;
        } else {
          compare(row[0], "present", true, ours != null);
        }
      }
      if (ours != null) {
        compareOpcode(row, ours);
      }
    }
    for (int id = 0; id < Opcode.count(); id++) {
      String name = Opcode.of(id).name();
      compare(name, "extra", known.contains(name), !NEWER.matcher(name).matches());
    }
    System.out.println(
        Opcode.count() + " opcodes; " + leftOut + " without an encoding are left out");
  }

  private void compareOpcode(String[] row, Opcode ours) {
    String name = row[0];
    compare(name, "defs", Integer.parseInt(row[1]), ours.defCount());
    if (!ours.has(Trait.SPILL)) {
      compare(name, "size", Integer.parseInt(row[2]), ours.size());
    }
    String timing = timings.getOrDefault(row[3], "");
    String first = timingOfClass.computeIfAbsent(ours.schedulingClass(), key -> timing);
    compare(name, "timing of " + ours.schedulingClass(), true, first.equals(timing));
    compare(name, "writes", words(row[7]), names(ours.implicitDefs()));
    compare(name, "reads", words(row[8]), names(ours.implicitUses()));
    Set<String> traits = traits(row);
    for (Trait trait : Trait.values()) {
      // LLVM's tables have no column for these two.
      if (trait != Trait.GENERIC && trait != Trait.ONE_SCALAR) {
        compare(name, trait.name(), traits.contains(trait.name()), ours.has(trait));
      }
    }
    List<String> theirs = new ArrayList<>();
    for (String operand : words(row[6])) {
      String[] parts = operand.split(":", 3);
      if (theirs.size() < ours.operandCount()) {
        roles.putIfAbsent(parts[0], ours.operand(theirs.size()).name());
      }
      String kind = KINDS[Integer.parseInt(parts[1].substring(1))];
      theirs.add(roles.get(parts[0]) + ":" + kind + (parts.length > 2 ? ":" + parts[2] : ""));
    }
    compare(name, "operands", theirs, ours.operands().stream().map(OpcodeFacts::spell).toList());
  }

  private static Set<String> traits(String[] row) {
    Set<String> traits = new TreeSet<>();
    long flags = Long.parseUnsignedLong(row[4].substring(2), 16);
    for (int bit = 0; bit < 64; bit++) {
      if ((flags >>> bit & 1) != 0) {
        traits.add(FLAGS[bit]);
      }
    }
    words(row[5]).forEach(p -> traits.add(PROPERTIES.getOrDefault(p, p.toUpperCase(Locale.ROOT))));
    boolean accessesMemory = traits.contains("LOAD") || traits.contains("STORE");
    if (accessesMemory && flags != 0 && (flags >>> MAYBE_ATOMIC & 1) == 0) {
      traits.add("NEVER_ATOMIC");
    }
    return traits;
  }

  private static List<String> names(List<PhysicalRegister> registers) {
    return registers.stream()
        .map(register -> register.name().toUpperCase(Locale.ROOT).replace("CNT", "cnt"))
        .toList();
  }

  private static String spell(OperandInfo operand) {
    OperandKind kind = operand.kind();
    String text =
        switch (kind) {
          case GENERIC -> "T" + operand.typeIndex();
          case SOURCE -> "" + operand.valueType();
          case INLINE_SOURCE -> "INLINE_" + operand.valueType();
          case LITERAL -> "LITERAL_" + operand.valueType();
          default -> kind.name();
        };
    RegisterClass plain = operand.registerClass(RegisterMode.WAVE64);
    RegisterClass aligned = operand.registerClass(RegisterMode.ALIGNED_WAVE64);
    return operand.name()
        + ":"
        + text
        + (plain == null ? "" : ":" + plain)
        + (aligned == plain ? "" : "|" + aligned)
        + (operand.tiedTo() < 0 ? "" : ":tied" + operand.tiedTo())
        + (operand.isEarlyClobber() ? ":earlyclobber" : "");
  }
}
