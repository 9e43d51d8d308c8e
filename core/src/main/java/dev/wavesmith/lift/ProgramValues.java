package dev.wavesmith.lift;

import dev.wavesmith.disasm.scalar.Image;
import dev.wavesmith.disasm.scalar.Location;
import dev.wavesmith.disasm.scalar.Reader;
import dev.wavesmith.disasm.scalar.RegisterValues;
import dev.wavesmith.isa.Target;
import dev.wavesmith.object.elf.ElfFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the registers of a program's routines hold. Each is run once, when any thread asks. */
public final class ProgramValues {
  private final ElfFile file;
  private final Map<Location, RegisterValues> byEntry = new ConcurrentHashMap<>();

  /** A reader takes a while to warm up, so each serves one routine after another. */
  private final List<Reader> idleReaders = new ArrayList<>();

  private @Nullable Image image;

  ProgramValues(ElfFile file) {
    this.file = file;
  }

  public synchronized Image image() {
    image = image != null ? image : new Image(file);
    return image;
  }

  /** The values in a routine, up to the start of the next. */
  public RegisterValues of(Routine routine) {
    Location entry = new Location(routine.code().section().index(), routine.entry());
    RegisterValues values = byEntry.get(entry);
    if (values == null) {
      Reader reader = borrowReader(routine.target());
      values = RegisterValues.of(reader, entry, routine.limit());
      byEntry.put(entry, values);
      giveBack(reader);
    }
    return values;
  }

  private synchronized Reader borrowReader(Target target) {
    for (int i = 0; i < idleReaders.size(); i++) {
      if (idleReaders.get(i).target().equals(target)) {
        return idleReaders.remove(i);
      }
    }
    return new Reader(image(), target);
  }

  private synchronized void giveBack(Reader reader) {
    idleReaders.add(reader);
  }
}
