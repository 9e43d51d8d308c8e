package dev.wavesmith.asm;

import dev.wavesmith.asm.amdgpu.AmdgpuDirectives;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Provenance;
import dev.wavesmith.isa.Target;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.object.bundle.Container;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import org.jspecify.annotations.Nullable;

/** Runs the assembler over one source. Each run stands alone, so any number may run at once. */
public final class Assembly {
  private Assembly() {}

  /** Assembles to an object, or returns null after adding errors to {@code diagnostics}. */
  public static @Nullable ObjectFile toObject(
      Source source, Target target, Options options, Diagnostics diagnostics) {
    return toObject(source, target, options, diagnostics, null);
  }

  /** The same, and records in {@code provenance} where the object's parts came from. */
  public static @Nullable ObjectFile toObject(
      Source source,
      Target target,
      Options options,
      Diagnostics diagnostics,
      @Nullable Provenance provenance) {
    Diagnostics own = new Diagnostics();
    ObjectOutput output = new ObjectOutput(target, options.limits(), options.strictness(), own);
    ObjectFile object = null;
    try {
      ElfIdentity identity = read(source, output, options, own, provenance);
      if (!own.hasErrors()) {
        object = new ObjectFile(source.name(), identity, output.finish());
      }
    } catch (InputError error) {
      own.add(error.diagnostic());
    }
    diagnostics.addAll(own.all());
    return own.hasErrors() ? null : object;
  }

  /** Assembles to text, which leaves out the statements that had errors. */
  public static void toText(
      Source source, TextOutput output, Options options, Diagnostics diagnostics) {
    try {
      read(source, output, options, diagnostics, null);
    } catch (InputError error) {
      diagnostics.add(error.diagnostic());
    }
  }

  /** Assembles inline assembly into the middle of a program that its caller starts and ends. */
  public static void insert(
      Source source, Output output, Options options, Diagnostics diagnostics) {
    read(source, output, options, diagnostics, null);
  }

  /** Refuses, with one error, a file in which every line would be one. */
  public static void requireText(Source source) {
    source.requireNotUtf16();
    Container kind = Container.of(source.text());
    if (kind != null) {
      throw new InputError(source.name() + " is " + kind.description() + ", not assembly");
    }
  }

  private static ElfIdentity read(
      Source source,
      Output output,
      Options options,
      Diagnostics diagnostics,
      @Nullable Provenance provenance) {
    requireText(source);
    Parser parser =
        new Parser(
            source, output, options.dialect(), options.limits(), options.strictness(), diagnostics);
    parser.provenance = provenance;
    if (source.name().endsWith(".S")) {
      PreprocessorLines.refuseIn(source, parser);
    }
    AmdgpuDirectives target = new AmdgpuDirectives(parser, options.codeObjectVersion());
    new StatementReader(parser, options, target).readAll();
    return target.identity();
  }
}
