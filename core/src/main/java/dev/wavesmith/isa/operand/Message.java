package dev.wavesmith.isa.operand;

import static dev.wavesmith.isa.Generation.GFX10;
import static dev.wavesmith.isa.Generation.GFX11;
import static dev.wavesmith.isa.Generation.GFX12;
import static dev.wavesmith.isa.Generation.GFX8;
import static dev.wavesmith.isa.Generation.GFX9;

import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.source.TextBuffer;

/** The operand of {@code s_sendmsg}: a message, and before GFX11 its operation and stream. */
public final class Message {
  public static final BitField OPERATION = new BitField(4, 3);
  public static final BitField STREAM = new BitField(8, 2);
  private static final BitField NARROW_ID = new BitField(0, 4);
  private static final BitField WIDE_ID = new BitField(0, 8);

  public static final int INTERRUPT = 1;
  public static final int GS = 2;
  public static final int GS_DONE = 3;
  public static final int DEALLOCATE_VGPRS = 3;
  public static final int SYSTEM = 15;
  public static final int RETURN_DOORBELL = 128;
  private static final int GS_NOP = 0;

  public static final NameTable NAMES =
      new NameTable()
          .add("MSG_INTERRUPT", INTERRUPT, Availability.ALL)
          .add("MSG_GS", GS, Availability.upTo(GFX10))
          .add("MSG_HS_TESSFACTOR", 2, Availability.from(GFX11))
          .add("MSG_GS_DONE", GS_DONE, Availability.upTo(GFX10))
          .add("MSG_DEALLOC_VGPRS", DEALLOCATE_VGPRS, Availability.from(GFX11))
          .add("MSG_SAVEWAVE", 4, Availability.between(GFX8, GFX10))
          .add("MSG_STALL_WAVE_GEN", 5, Availability.between(GFX9, GFX11))
          .add("MSG_HALT_WAVES", 6, Availability.between(GFX9, GFX11))
          .add("MSG_ORDERED_PS_DONE", 7, Availability.between(GFX9, GFX10))
          .add("MSG_EARLY_PRIM_DEALLOC", 8, Availability.between(GFX9, GFX10))
          .add("MSG_GS_ALLOC_REQ", 9, Availability.from(GFX9))
          .add("MSG_GET_DOORBELL", 10, Availability.between(GFX9, GFX10))
          .add("MSG_SAVEWAVE_HAS_TDM", 10, Availability.ALL.with(Feature.GFX1250_INSTS))
          .add("MSG_GET_DDID", 11, Availability.only(GFX10))
          .add("MSG_SYSMSG", SYSTEM, Availability.ALL)
          .add("MSG_RTN_GET_DOORBELL", RETURN_DOORBELL, Availability.from(GFX11))
          .add("MSG_RTN_GET_DDID", 129, Availability.from(GFX11))
          .add("MSG_RTN_GET_TMA", 130, Availability.from(GFX11))
          .add("MSG_RTN_GET_REALTIME", 131, Availability.from(GFX11))
          .add("MSG_RTN_SAVE_WAVE", 132, Availability.from(GFX11))
          .add("MSG_RTN_GET_TBA", 133, Availability.from(GFX11))
          .add("MSG_RTN_GET_TBA_TO_PC", 134, Availability.from(GFX11))
          .add("MSG_RTN_GET_SE_AID_ID", 135, Availability.from(GFX12))
          .add(
              "MSG_RTN_GET_CLUSTER_BARRIER_STATE",
              136,
              Availability.ALL.with(Feature.GFX1250_INSTS));

  private static final NameTable GS_OPERATIONS =
      NameTable.counting("GS_OP_NOP", "GS_OP_CUT", "GS_OP_EMIT", "GS_OP_EMIT_CUT");

  private static final NameTable SYSTEM_OPERATIONS =
      new NameTable()
          .add("SYSMSG_OP_ECC_ERR_INTERRUPT", 1, Availability.ALL)
          .add("SYSMSG_OP_REG_RD", 2, Availability.ALL)
          .add("SYSMSG_OP_HOST_TRAP_ACK", 3, Availability.upTo(GFX8))
          .add("SYSMSG_OP_TTRACE_PC", 4, Availability.ALL);

  private Message() {}

  public static BitField id(Target target) {
    return target.has(Feature.WIDE_MESSAGE_IDS) ? WIDE_ID : NARROW_ID;
  }

  public static NameTable operations(long id) {
    return id == SYSTEM ? SYSTEM_OPERATIONS : GS_OPERATIONS;
  }

  public static boolean needsOperation(long id, Target target) {
    return id == SYSTEM || isGeometry(id, target);
  }

  /** Whether the operation is one that the message defines; zero for a message that has none. */
  public static boolean hasOperation(long id, long operation, Target target) {
    if (!needsOperation(id, target)) {
      return operation == 0;
    }
    return operations(id).nameOf(operation, target) != null && !(id == GS && operation == GS_NOP);
  }

  public static boolean takesStream(long id, long operation, Target target) {
    return isGeometry(id, target) && operation != GS_NOP;
  }

  private static boolean isGeometry(long id, Target target) {
    return (id == GS || id == GS_DONE) && target.has(Feature.GEOMETRY_MESSAGES);
  }

  public static long pack(long id, long operation, long stream) {
    return id | OPERATION.place(operation) | STREAM.place(stream);
  }

  public static void print(long value, Target target, TextBuffer out) {
    int bits = (int) value & 0xffff;
    int id = id(target).get(bits);
    int operation = target.has(Feature.WIDE_MESSAGE_IDS) ? 0 : OPERATION.get(bits);
    int stream = target.has(Feature.WIDE_MESSAGE_IDS) ? 0 : STREAM.get(bits);
    String name = NAMES.nameOf(id, target);
    boolean takesStream = takesStream(id, operation, target);
    if (name != null && hasOperation(id, operation, target) && (takesStream || stream == 0)) {
      out.append("sendmsg(").append(name);
      if (needsOperation(id, target)) {
        operations(id).print(operation, target, out.append(", "));
      }
      if (takesStream) {
        out.append(", ").decimal(stream);
      }
      out.append(')');
    } else if (pack(id, operation, stream) == bits) {
      out.append("sendmsg(").decimal(id).append(", ").decimal(operation);
      out.append(", ").decimal(stream).append(')');
    } else {
      out.decimal(bits);
    }
  }
}
