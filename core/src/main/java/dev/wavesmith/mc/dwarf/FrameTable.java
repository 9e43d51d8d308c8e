package dev.wavesmith.mc.dwarf;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Leb128;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The frames of a program, and the {@code .eh_frame} and {@code .debug_frame} that they make. */
public final class FrameTable {
  private static final int EXCEPTION_VERSION = 1;
  private static final int DEBUG_VERSION = 4;
  private static final int PC_RELATIVE_SIGNED_4 = 0x1b;

  private final List<Frame> frames = new ArrayList<>();
  private boolean forExceptions = true;
  private boolean forDebugging;

  public void chooseSections(boolean exceptions, boolean debugging) {
    forExceptions = exceptions;
    forDebugging = debugging;
  }

  public Frame start(Symbol place) {
    Frame frame = new Frame(place);
    frames.add(frame);
    return frame;
  }

  /** Writes the chosen sections for code that has been laid out. */
  public void write(ObjectOutput out) {
    if (forExceptions && !frames.isEmpty()) {
      write(out, Section.Header.of(".eh_frame", Elf.SHT_PROGBITS, Elf.SHF_ALLOC), true);
    }
    if (forDebugging && !frames.isEmpty()) {
      write(out, Section.Header.of(".debug_frame", Elf.SHT_PROGBITS, 0), false);
    }
  }

  private void write(Output out, Section.Header section, boolean exceptions) {
    out.switchSection(out.section(section));
    // Frames that agree in these two things share one common entry.
    Map<Long, List<Frame>> groups = new TreeMap<>();
    for (Frame frame : frames) {
      long key = frame.returnColumn + (frame.isSignalFrame ? 1L << Integer.SIZE : 0);
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(frame);
    }
    int left = frames.size();
    for (List<Frame> group : groups.values()) {
      Symbol common = writeCommon(out, group.get(0), exceptions);
      for (Frame frame : group) {
        Symbol end = LineTable.writeLength(out);
        writeFrame(out, frame, common, exceptions);
        out.align(exceptions && --left > 0 ? Integer.BYTES : Long.BYTES, 0, 1, 0, null);
        out.label(end, null);
      }
    }
  }

  private static Symbol writeCommon(Output out, Frame frame, boolean exceptions) {
    Symbol start = out.here();
    Symbol end = LineTable.writeLength(out);
    TextBuffer fields = new TextBuffer();
    if (exceptions) {
      fields.appendByte(EXCEPTION_VERSION).append(frame.isSignalFrame ? "zRS\0" : "zR\0");
      fields.appendByte(Frame.UNIT).appendByte(Frame.UNIT).appendByte((int) frame.returnColumn);
      fields.appendByte(1).appendByte(PC_RELATIVE_SIGNED_4);
    } else {
      fields.appendByte(DEBUG_VERSION).append('\0').appendByte(Long.BYTES).appendByte(0);
      fields.appendByte(Frame.UNIT).appendByte(Frame.UNIT);
      fields.append(Leb128.encode(frame.returnColumn, false));
    }
    out.integer(exceptions ? 0 : -1, Integer.BYTES);
    out.bytes(fields.toBytes());
    out.align(exceptions ? Integer.BYTES : Long.BYTES, 0, 1, 0, null);
    out.label(end, null);
    return start;
  }

  private static void writeFrame(Output out, Frame frame, Symbol common, boolean exceptions) {
    Expr length = Expr.difference(frame.end, frame.start);
    if (exceptions) {
      out.value(Expr.difference(out.here(), common), Integer.BYTES, null);
      out.value(Expr.difference(frame.start, out.here()), Integer.BYTES, null);
      out.value(length, Integer.BYTES, null);
      out.integer(0, 1);
    } else {
      out.value(Expr.of(common), Integer.BYTES, null);
      out.value(Expr.of(frame.start), Long.BYTES, null);
      out.value(length, Long.BYTES, null);
    }
    frame.writeSteps(out);
  }
}
