package dev.wavesmith.cli;

import dev.wavesmith.codegen.DriverOptions;
import dev.wavesmith.codegen.PassList;
import dev.wavesmith.codegen.Pipeline;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassOptions;
import dev.wavesmith.isa.Triple;
import dev.wavesmith.machine.text.ReadOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The flags of llc, and what they ask of the reader and the driver. */
final class LlcFlags {
  /** Flags that give every function an attribute of the same name. */
  private static final List<String> ATTRIBUTES =
      List.of("denormal-fp-math", "denormal-fp-math-f32");

  /** The wrappers of {@code -passes}, which change nothing here. */
  private static final List<String> ADAPTORS =
      List.of("module(", "cgscc(", "machine-function(", "function(");

  private static final String DELAY_HINTS = "amdgpu-enable-delay-alu";

  private LlcFlags() {}

  static void declare(Flags flags) {
    flags
        .value("o", "FILE", "Write the output here; - is standard output")
        .value("filetype", "asm|obj|null", "What to write; asm is also MIR")
        .value("x", "mir", "The language of the input")
        .value("mtriple", "TRIPLE", "The target triple; by default that of the embedded IR")
        .value("march", "amdgcn", "The architecture")
        .value("mcpu", "GPU", "The GPU of functions that name none")
        .value("mattr", "+A,-B", "Turn features on or off")
        .joinedValue("O", "LEVEL", "The optimisation level, 0 to 3; by default 2")
        .value("run-pass", "A,B", "Run only these passes, or none, and print MIR")
        .value("passes", "A,B", "The same, as the new pass manager spells it")
        .value("start-before", "PASS", "Start the pipeline with this pass")
        .value("start-after", "PASS", "Start the pipeline after this pass")
        .value("stop-before", "PASS", "Stop before this pass and print MIR")
        .value("stop-after", "PASS", "Stop after this pass and print MIR")
        .value("print-before", "A,B", "Dump each function before these passes")
        .value("print-after", "A,B", "Dump each function after these passes")
        .flag("print-before-all", "Dump each function before every pass")
        .flag("print-after-all", "Dump each function after every pass")
        .flag("time-passes", "Report the time that each pass takes")
        .flag("verify-machineinstrs", "Verify after each pass, and not only the input")
        .alias("verify-each", "verify-machineinstrs")
        .alias("verify-misched", "verify-machineinstrs")
        .flag("simplify-mir", "Leave out of MIR what the reader can infer")
        .flag("show-mc-encoding", "Print the bytes of each instruction beside it")
        .flag(DELAY_HINTS, "With =0, leave amdgpu-insert-delay-alu out of the pipeline")
        .ignored("global-isel", "disable-gisel-legality-check", "enable-new-pm")
        // These steer or check passes that no run here can cross.
        .ignored("new-reg-bank-select", "regbankselect-fast", "regbankselect-greedy")
        .ignored("verify-machine-dom-info", "verify-regalloc", "verify-coalescing");
    for (String attribute : ATTRIBUTES) {
      flags.value(attribute, "MODE", "This attribute, for functions that lack it");
    }
    for (PassFlag<?> flag : PassList.flags()) {
      switch (flag.kind()) {
        case SWITCH -> flags.flag(flag.name(), flag.help());
        case WORD -> flags.value(flag.name(), String.join("|", flag.words()), flag.help());
        case NUMBER -> flags.value(flag.name(), "N", flag.help());
        case PATTERN -> flags.value(flag.name(), "REGEX", flag.help());
      }
    }
  }

  static ReadOptions readOptions(Arguments arguments) {
    arguments.choice("march", "amdgcn", "amdgpu");
    Map<String, String> attributes = new HashMap<>();
    for (String attribute : ATTRIBUTES) {
      if (arguments.isGiven(attribute)) {
        String mode =
            arguments.choice(attribute, "ieee", "preserve-sign", "positive-zero", "dynamic");
        attributes.put(attribute, mode + "," + mode);
      }
    }
    String triple = arguments.value("mtriple", "");
    try {
      return new ReadOptions(
          triple.isEmpty() ? null : Triple.parse(triple),
          arguments.value("mcpu", ""),
          String.join(",", arguments.commaSeparated("mattr")),
          attributes,
          arguments.dialect(),
          arguments.limits());
    } catch (IllegalArgumentException foreign) {
      throw new UsageError(String.valueOf(foreign.getMessage()));
    }
  }

  static Pipeline pipeline(Arguments arguments) {
    Pipeline.Point start = point(arguments, "start");
    Pipeline.Point stop = point(arguments, "stop");
    List<String> names = new ArrayList<>(arguments.commaSeparated("run-pass"));
    for (String list : arguments.values("passes")) {
      for (String adaptor : ADAPTORS) {
        list = list.replace(adaptor, "");
      }
      names.addAll(List.of(list.replace(")", "").split(",", -1)));
    }
    if (!names.isEmpty() && (start != null || stop != null)) {
      throw new UsageError(
          "run-pass cannot be used with start-before, start-after, stop-before or stop-after.");
    } else if (!names.isEmpty()) {
      return Pipeline.of(names);
    } else if (start == null) {
      throw new UsageError(
          "instruction selection and register allocation are not supported; give -run-pass, -start-before or -start-after");
    }
    Pipeline stretch = Pipeline.between(start, stop);
    return isOff(arguments, DELAY_HINTS) ? stretch.without("amdgpu-insert-delay-alu") : stretch;
  }

  private static boolean isOff(Arguments arguments, String flag) {
    return arguments.isGiven(flag) && !arguments.isOn(flag);
  }

  private static Pipeline.@Nullable Point point(Arguments arguments, String end) {
    String before = arguments.value(end + "-before");
    String after = arguments.value(end + "-after");
    if (before != null && after != null) {
      throw new UsageError(end + "-before and " + end + "-after specified!");
    }
    return before != null
        ? new Pipeline.Point(before, false)
        : after != null ? new Pipeline.Point(after, true) : null;
  }

  static DriverOptions driverOptions(Arguments arguments, Pipeline pipeline) {
    PassOptions options = PassOptions.NONE;
    for (PassFlag<?> flag : PassList.flags()) {
      if (arguments.isGiven(flag.name())) {
        options = options.withText(flag, value(flag, arguments));
      }
    }
    pipeline.requireSupported(options);
    return new DriverOptions(
        arguments.dialect(),
        Integer.parseInt(arguments.choice("O", "2", "0", "1", "3")),
        options,
        arguments.isOn("verify-machineinstrs"),
        dumped(arguments, "print-before", pipeline),
        dumped(arguments, "print-after", pipeline));
  }

  private static String value(PassFlag<?> flag, Arguments arguments) {
    return switch (flag.kind()) {
      case SWITCH -> Boolean.toString(arguments.isOn(flag.name()));
      case WORD -> arguments.choice(flag.name(), flag.words().toArray(new String[0]));
      case NUMBER -> Long.toString(arguments.number(flag.name(), 0));
      case PATTERN -> pattern(arguments, flag.name());
    };
  }

  private static String pattern(Arguments arguments, String flag) {
    try {
      return Pattern.compile(arguments.value(flag, "")).pattern();
    } catch (PatternSyntaxException invalid) {
      throw new UsageError(
          "Invalid regular expression '"
              + invalid.getPattern()
              + "' in -"
              + flag
              + ": "
              + invalid.getDescription());
    }
  }

  private static List<String> dumped(Arguments arguments, String flag, Pipeline pipeline) {
    List<String> names = arguments.commaSeparated(flag);
    for (String name : names) {
      Pipeline.requireAvailable(name);
    }
    return arguments.isOn(flag + "-all") ? pipeline.names() : names;
  }
}
