package dev.wavesmith.job;

import dev.wavesmith.asm.Assembly;
import dev.wavesmith.asm.Options;
import dev.wavesmith.fix.Mender;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.bundle.CodeObjects;
import dev.wavesmith.object.elf.ElfFile;
import dev.wavesmith.object.elf.ObjectFile;
import dev.wavesmith.object.link.Linker;
import dev.wavesmith.source.Diagnostics;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers sources and objects, and makes one object or code object of them. */
public final class BuildJob {
  private final Limits limits;
  private final Diagnostics diagnostics;
  private final List<ObjectFile> objects = new ArrayList<>();
  private long contentBytes;

  public BuildJob(Limits limits, Diagnostics diagnostics) {
    this.limits = limits;
    this.diagnostics = diagnostics;
  }

  /** Adds a relocatable object, or assembles a source. */
  public void add(Input input, TargetChoice targets, Options options) {
    if (isObject(input)) {
      addObject(input, targets.forBinaries());
    } else {
      Source source = input.source();
      keep(Assembly.toObject(source, targets.forSource(source, options), options, diagnostics));
    }
  }

  /** As {@link #add}, but a source first gets the waits and no-ops that it lacks. */
  public void addMended(Input input, TargetChoice targets, Options options, boolean mendsWarnings) {
    if (isObject(input)) {
      diagnostics.warning(null, "--fix leaves the object " + input.name() + " as it is");
      addObject(input, targets.forBinaries());
    } else {
      Target target = targets.forSource(input.source(), options);
      keep(Mender.assemble(input.file(), target, options, mendsWarnings, diagnostics));
    }
  }

  /** Adds a relocatable object, which must suit the wanted target if there is one. */
  public void addObject(Input input, @Nullable Target wanted) {
    ObjectFile object;
    try {
      ElfFile file = ElfFile.readAmdgpu(input.bytes());
      if (wanted != null && !CodeObjects.suits(file, wanted)) {
        throw new InputError(
            "it is for " + CodeObjects.describe(file) + ", but -mcpu is " + wanted.processorId());
      }
      object = ObjectFile.read(input.name(), input.bytes());
    } catch (InputError error) {
      throw new InputError(input.name() + ": " + error.getMessage());
    }
    keep(object);
  }

  /** The only input as a relocatable object, or null after errors. */
  public byte @Nullable [] toObject() {
    return diagnostics.hasErrors() ? null : objects.get(0).toBytes();
  }

  /** All inputs linked into a code object, or null after errors. */
  public byte @Nullable [] link() {
    return diagnostics.hasErrors() ? null : Linker.link(objects, limits, diagnostics);
  }

  /** Adds an object, unless errors prevented it. */
  private void keep(@Nullable ObjectFile object) {
    if (object != null) {
      objects.add(object);
      // The linker would refuse them too, but only once all are in memory.
      contentBytes += object.contentSize();
      limits.requireOutputFits(contentBytes, null);
    }
  }

  private static boolean isObject(Input input) {
    return input.isBinary() && ElfFile.isElf(input.bytes());
  }
}
