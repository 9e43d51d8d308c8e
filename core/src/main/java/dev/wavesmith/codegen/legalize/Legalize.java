package dev.wavesmith.codegen.legalize;

import dev.wavesmith.codegen.legalize.build.Workspace;
import dev.wavesmith.codegen.legalize.intrinsic.Images;
import dev.wavesmith.codegen.legalize.kinds.Bfloats;
import dev.wavesmith.codegen.legalize.kinds.KindInference;
import dev.wavesmith.codegen.legalize.kinds.WrittenTypes;
import dev.wavesmith.codegen.legalize.memory.MemoryTypes;
import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.machine.FunctionProperty;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.machine.text.MirPrinter;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites generic instructions until the GPU has each of them, and reports one that it cannot. */
public final class Legalize implements FunctionPass {
  private static final PassFlag<Integer> ABORT =
      PassFlag.ofChoice(
          "global-isel-abort",
          List.of(1, 0, 2),
          "1 makes an illegal instruction an error; 0 and 2 mark its function as failed");
  private static final PassFlag<String> REMARKS =
      PassFlag.ofPattern(
          "pass-remarks-missed",
          "Name illegal instructions, if the pattern matches gisel-legalize");

  public static final PassInfo INFO =
      PassInfo.of("legalizer", Legalize::new)
          .withFlags(
              ABORT,
              REMARKS,
              Workspace.INSERTS_ARE_ARTIFACTS,
              Workspace.REUSE,
              MemoryTypes.ANY_WIDE_TYPE,
              Images.SEPARATE_ADDRESSES);

  private static final String REMARK_NAME = "gisel-legalize";

  @Override
  public void run(MachineFunction function, PassContext context) {
    if (function.has(FunctionProperty.FAILED_SELECTION)) {
      return;
    }
    MachineInstruction illegal = function.blocks().isEmpty() ? null : legalize(function, context);
    function.set(FunctionProperty.LEGALIZED, true);
    function.set(FunctionProperty.NO_PHIS, false);
    function.set(FunctionProperty.NO_VIRTUAL_REGISTERS, false);
    if (illegal != null) {
      function.set(FunctionProperty.FAILED_SELECTION, true);
      report(illegal, context);
    }
  }

  /** Gives the instruction that cannot be legalized, if there is one. */
  private static @Nullable MachineInstruction legalize(
      MachineFunction function, PassContext context) {
    if (!WrittenTypes.haveKinds(function)) {
      return new Legalization(function, context, Families.ALL).run();
    }
    // The rules know only shapes, so kinds such as f32 are set aside while they work.
    WrittenTypes written = WrittenTypes.takeFrom(function);
    MachineInstruction illegal = Bfloats.expand(function, context, written);
    if (illegal == null) {
      illegal = new Legalization(function, context, Families.ALL).run();
    }
    KindInference.run(function, written);
    return illegal;
  }

  private static void report(MachineInstruction illegal, PassContext context) {
    Metadata location = illegal.debugLocation();
    illegal.setDebugLocation(null); // Messages leave it out.
    String message = "unable to legalize instruction: " + MirPrinter.instruction(illegal);
    illegal.setDebugLocation(location);
    String inFunction = message + " (in function: " + illegal.function().name() + ")";
    String pattern = context.get(REMARKS);
    if (context.get(ABORT) == 1) {
      context.log().append("LLVM ERROR: ").append(inFunction).append('\n');
      context.diagnostics().error(illegal.span(), inFunction);
    } else if (!pattern.isEmpty() && Pattern.compile(pattern).matcher(REMARK_NAME).find()) {
      String remark =
          location == null ? "<unknown>:0:0: " + inFunction : place(location) + ": " + message;
      context.log().append("remark: ").append(remark).append('\n');
    }
  }

  /** The file, line and column of a {@code DILocation}. */
  private static String place(Metadata location) {
    Metadata file = location;
    for (String field : List.of("scope", "file", "filename")) {
      file = file == null ? null : file.field(field);
    }
    return (file == null ? "<unknown>" : file.text())
        + ":"
        + number(location, "line")
        + ":"
        + number(location, "column");
  }

  private static long number(Metadata node, String field) {
    Metadata value = node.field(field);
    return value == null ? 0 : value.integer(0);
  }
}
