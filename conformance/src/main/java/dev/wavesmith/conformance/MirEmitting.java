package dev.wavesmith.conformance;

import dev.wavesmith.codegen.CodeWriter;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Generation;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.RegisterCodes;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.OperandInfo;
import dev.wavesmith.isa.opcode.OperandKind;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.isa.opcode.RegisterFile;
import dev.wavesmith.isa.opcode.RegisterMode;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.MachineModule;
import dev.wavesmith.machine.text.MirReader;
import dev.wavesmith.machine.text.ReadOptions;
import dev.wavesmith.machine.verify.MachineVerifier;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.Dialect;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.TextBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives every MIR opcode seeded operands, and compares the text and bytes that it emits with llc's.
 *
 * <p>Usage: {@code conformance/program MirEmitting GPU[=FLOOR]...}. It fails on a difference, and
 * if fewer opcodes than the floor come out the same, since those that we refuse are not compared.
 */
public final class MirEmitting {
  private static final Dialect LLVM = Objects.requireNonNull(Dialect.named("llvm22"));
  private static final Pattern UNENCODABLE =
      Pattern.compile("(?:specific version:|<MCInst) (\\d+)");

  /**
   * Only the bytes of these are compared. In llc's text, the first two have the names of their
   * successors on gfx9, the third has a bar in the wrong place, and the last is torn by a comment.
   */
  private static final Set<Integer> MISPRINTED =
      Set.of(Op.V_FMA_F16_e64, Op.V_DIV_FIXUP_F16_e64, Op.V_CNDMASK_B32_dpp, Op.S_SET_VGPR_MSB);

  /** llc shifts the operands of the first kind, and loses the half of the second kind's result. */
  private static final Pattern MISENCODED =
      Pattern.compile("V_DOT4_F32_.*_dpp|V_DOT2_B?F16_B?F16_t16_e64_dpp");

  /** Image opcodes are so many and so alike that one in this many is tried. */
  private static final int IMAGE_STRIDE = 7;

  /** Operands are drawn again until the verifier accepts them. */
  private static final int ATTEMPTS = 30;

  private record Case(Opcode opcode, String mir, String ours) {}

  private final Random random = new Random();
  private final Map<RegisterClass, List<PhysicalRegister>> members = new HashMap<>();
  private final String gpu;
  private final Target target;
  private final List<String> llvmNames;
  private final Set<String> knownToLlvm;
  private int differences;

  private MirEmitting(String gpu, List<String> llvmNames) {
    this.gpu = gpu;
    this.llvmNames = llvmNames;
    knownToLlvm = new HashSet<>(llvmNames);
    target = Target.forCompiler(Triple.parse("amdgcn"), gpu, "", new ArrayList<>());
  }

  public static void main(String[] args) throws Exception {
    List<String> names = Llvm.facts("opcodes").stream().map(row -> row[0]).toList();
    boolean holds = args.length > 0;
    for (String argument : args) {
      String[] parts = argument.split("=", 2);
      MirEmitting run = new MirEmitting(parts[0], names);
      int compared = run.compare(run.cases());
      holds &=
          run.differences == 0 && compared >= (parts.length > 1 ? Integer.parseInt(parts[1]) : 1);
    }
    System.exit(holds ? 0 : 1);
  }

  private List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    for (int id = 0; id < Opcode.count(); id++) {
      Opcode opcode = Opcode.of(id);
      if (opcode.has(Trait.GENERIC)
          || opcode.has(Trait.META)
          || opcode.has(Trait.VARIADIC)
          || opcode.has(Trait.TERMINATOR)
          || id < Op.G_ASSERT_SEXT
          || isRefusedByLlvm(opcode)
          || MISENCODED.matcher(opcode.name()).matches()
          || (opcode.name().startsWith("IMAGE") && opcode.name().hashCode() % IMAGE_STRIDE != 0)) {
        continue;
      }
      // A change to one opcode leaves the operands of the others as they were.
      random.setSeed((gpu + opcode.name()).hashCode());
      for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        String mir = instruction(opcode);
        if (mir == null) {
          break;
        }
        MachineModule module = read(mir);
        String ours = ours(module);
        if (ours == null) {
          break;
        } else if (MachineVerifier.verify(module.functions().get(0)).isEmpty()) {
          cases.add(new Case(opcode, mir, ours));
          break;
        }
      }
    }
    return cases;
  }

  /** Opcodes that we take for the instruction that they plainly mean, and that llc stops at. */
  private boolean isRefusedByLlvm(Opcode opcode) {
    // Most DS opcodes have a twin that does not read m0, and only gfx8 and gfx9 encode both.
    boolean isOtherTwin =
        opcode.name().endsWith("_gfx9")
            ? !target.isAtLeast(Generation.GFX8)
            : target.isAtLeast(Generation.GFX10) && Opcode.named(opcode.name() + "_gfx9") != null;
    // From gfx12 on, it encodes a buffer instruction only under the name with VBUFFER.
    boolean isOldBuffer =
        target.isAtLeast(Generation.GFX12)
            && (opcode.has(Trait.MUBUF) || opcode.has(Trait.MTBUF))
            && !opcode.name().contains("_VBUFFER");
    return (opcode.has(Trait.DS) && isOtherTwin)
        || isOldBuffer
        || opcode.name().endsWith("_ci")
        || opcode.name().endsWith("_soft")
        // Its result may start at an odd register, which only LLVM's assembler knows.
        || opcode.id() == Op.DS_READ_B96_TR_B6
        || !knownToLlvm.contains(opcode.name());
  }

  private @Nullable String instruction(Opcode opcode) {
    List<String> operands = new ArrayList<>();
    for (OperandInfo info : opcode.operands()) {
      String operand = info.tiedTo() >= 0 ? operands.get(info.tiedTo()) : operand(opcode, info);
      if (operand == null) {
        return null;
      }
      operands.add(operand);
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
        + (!opcode.name().startsWith("IMAGE")
            ? ""
            : opcode.has(Trait.STORE)
                ? " :: (store (s32))"
                : opcode.has(Trait.LOAD) ? " :: (load (s32))" : "");
  }

  private @Nullable String operand(Opcode opcode, OperandInfo info) {
    RegisterClass wanted = info.registerClass(RegisterMode.of(target));
    boolean isResult = opcode.operands().indexOf(info) < opcode.defCount();
    // Before gfx8, LLVM's verifier takes every 16-bit constant for a literal.
    boolean takesConstant =
        info.kind().isSource()
            && (target.isAtLeast(Generation.GFX8)
                || Objects.requireNonNull(info.valueType()).bits > 16);
    if (wanted != null && (!takesConstant || isResult || random.nextInt(3) > 0)) {
      List<PhysicalRegister> choices = members.computeIfAbsent(wanted, this::ordinaryMembers);
      return choices.isEmpty() ? null : "$" + choices.get(random.nextInt(choices.size()));
    }
    if (isResult) {
      return null;
    }
    // Two different literals cannot be encoded, so there is one.
    if (info.kind() == OperandKind.LITERAL) {
      return "1234";
    } else if (info.kind().isSource()) {
      boolean takesLiteral =
          info.kind() == OperandKind.SOURCE
              && opcode.size() == 4
              && Objects.requireNonNull(info.valueType()).bits < 64;
      return takesLiteral && random.nextBoolean()
          ? "1234"
          : String.valueOf(random.nextInt(70) - 10);
    }
    return String.valueOf(
        switch (info.name()) {
          case SRC0_MODS, SRC1_MODS, SRC2_MODS -> random.nextInt(opcode.has(Trait.VOP3P) ? 16 : 4);
          case CPOL ->
              opcode.has(Trait.ATOMIC_RETURN)
                  ? 1
                  : opcode.has(Trait.ATOMIC_NO_RETURN) ? 0 : random.nextInt(2);
          case DPP_CTRL -> random.nextInt(256);
          case DIM -> random.nextInt(8);
          case DMASK -> 1;
          case OFFSET, SIMM16, EN -> random.nextInt(16);
          case SWZ, OP_SEL, OP_SEL_HI, NEG_LO, NEG_HI, GDS, R128, A16 -> 0;
          default -> random.nextInt(2);
        });
  }

  private List<PhysicalRegister> ordinaryMembers(RegisterClass wanted) {
    RegisterCodes codes = new RegisterCodes(target);
    return wanted.members().stream()
        .filter(
            register ->
                register.file() != RegisterFile.SPECIAL && register.file() != RegisterFile.TTMP)
        .filter(register -> register.index() + register.dwords() <= 96)
        .filter(register -> codes.exists(Register.whole(register.packed())))
        .toList();
  }

  private static String function(List<String> instructions) {
    return "---\nname: f\nbody: |\n  bb.0:\n    " + String.join("\n    ", instructions) + "\n...\n";
  }

  private MachineModule read(String mir) {
    ReadOptions options = new ReadOptions(target.triple(), gpu, "", Map.of(), LLVM, Limits.DEFAULT);
    return MirReader.read(Source.of("case", function(List.of(mir))), options, new HashSet<>());
  }

  /** Our line for the module's instruction, or null if we refuse it. */
  private static @Nullable String ours(MachineModule module) {
    TextBuffer text =
        new CodeWriter(LLVM, Limits.DEFAULT, PassOptions.NONE)
            .toText(module, true, new Diagnostics());
    List<String> lines = text == null ? List.of() : encoded(text.toString());
    return lines.isEmpty() ? null : lines.get(0);
  }

  private static List<String> encoded(String assembly) {
    return assembly
        .lines()
        .filter(line -> line.contains("encoding:"))
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }

  /** Returns how many opcodes were compared. */
  private int compare(List<Case> cases) throws Exception {
    Path input = Files.createTempFile("emitting", ".mir");
    String output;
    while (true) {
      Files.writeString(input, function(cases.stream().map(Case::mir).toList()));
      List<String> flags =
          List.of(
              "-mtriple=amdgcn",
              "-mcpu=" + gpu,
              "-start-after=branch-relaxation",
              "-show-mc-encoding",
              "-o",
              "-",
              input.toString());
      output = Llvm.run("llc", flags).output();
      Matcher refused = UNENCODABLE.matcher(output);
      if (!refused.find()) {
        break;
      }
      String name = llvmNames.get(Integer.parseInt(refused.group(1)));
      System.out.println(gpu + "\t" + name + "\tonly we encode it");
      if (!cases.removeIf(each -> each.opcode.name().equals(name))) {
        throw new IllegalStateException("llc refuses what a pseudo became: " + name);
      }
    }
    Files.delete(input);
    List<String> theirs = encoded(output);
    if (theirs.size() != cases.size()) {
      throw new IllegalStateException(
          "llc failed: "
              + output
                  .lines()
                  .filter(line -> line.matches(".*(ERROR|rror:|Bad machine|- instruction).*"))
                  .limit(8)
                  .toList());
    }
    for (int i = 0; i < cases.size(); i++) {
      Case each = cases.get(i);
      if (!compared(each, each.ours).equals(compared(each, theirs.get(i)))) {
        report(each.opcode + "\t" + each.mir + "\t" + theirs.get(i) + "\t" + each.ours);
      }
    }
    System.out.println(gpu + ": " + cases.size() + " opcodes, " + differences + " differences");
    return cases.size();
  }

  private static String compared(Case each, String line) {
    return MISPRINTED.contains(each.opcode.id()) ? line.substring(line.indexOf("encoding:")) : line;
  }

  private void report(String difference) {
    differences++;
    System.out.println(gpu + "\t" + difference);
  }
}
