package dev.wavesmith.asm.symbolic;

import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.operand.Message;
import dev.wavesmith.source.InputError;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code sendmsg(MESSAGE, OPERATION, stream)} or a number. */
public final class MessageParser {
  private MessageParser() {}

  public static long parse(OperandReader in) {
    if (!in.skipPrefix("sendmsg", Token.LEFT_PAREN)) {
      return in.unsigned16Or("a sendmsg macro");
    }
    Argument id = Argument.nameOrNumber(in, Message.NAMES, "a message name");
    Argument operation = Argument.omitted(0);
    Argument stream = Argument.omitted(0);
    if (in.skip(Token.COMMA)) {
      operation = Argument.nameOrNumber(in, Message.operations(id.value()), "an operation name");
      if (in.skip(Token.COMMA)) {
        stream = Argument.number(in);
      }
    }
    in.expect(Token.RIGHT_PAREN, "expected a closing parenthesis");

    // A message given by name must be used as defined. One given by number need only fit.
    if (id.named()) {
      checkUse(in, id, operation, stream);
    } else if (!Message.id(in.target()).fits(id.value())) {
      throw in.error(
          id.position(), "invalid message id", "use 0 to " + Message.id(in.target()).max());
    } else if (!Message.OPERATION.fits(operation.value())) {
      throw badOperation(in, id, operation);
    } else if (operation.value() != 0 && in.target().has(Feature.WIDE_MESSAGE_IDS)) {
      in.suspect(
          operation.position(),
          "an operation would change the number of the message",
          "on this GPU the number takes those bits too; leave the operation out");
    }
    if (!Message.STREAM.fits(stream.value())) {
      throw in.error(
          stream.position(), "invalid message stream id", "use 0 to " + Message.STREAM.max());
    }
    return Message.pack(id.value(), operation.value(), stream.value());
  }

  private static void checkUse(OperandReader in, Argument id, Argument operation, Argument stream) {
    Target target = in.target();
    if (id.isUnsupported()) {
      throw in.unknownName(
          id.position(), "specified message id is not supported on this GPU", Message.NAMES);
    }
    if (Message.needsOperation(id.value(), target) != operation.isGiven()) {
      throw operation.isGiven()
          ? in.error(operation.position(), "message does not support operations")
          : in.error(id.position(), "missing message operation", operationsHint(in, id));
    }
    if (!Message.hasOperation(id.value(), operation.value(), target)) {
      throw badOperation(in, id, operation);
    }
    if (stream.isGiven() && !Message.takesStream(id.value(), operation.value(), target)) {
      throw in.error(stream.position(), "message operation does not support streams");
    }
  }

  private static InputError badOperation(OperandReader in, Argument id, Argument operation) {
    String message =
        operation.isUnsupported()
            ? "specified operation id is not supported on this GPU"
            : "invalid operation id";
    String hint = id.named() ? operationsHint(in, id) : "use 0 to " + Message.OPERATION.max();
    return in.error(operation.position(), message, hint);
  }

  private static String operationsHint(OperandReader in, Argument id) {
    List<String> names = new ArrayList<>();
    for (int operation = 0; operation <= Message.OPERATION.max(); operation++) {
      if (Message.hasOperation(id.value(), operation, in.target())) {
        names.add(Message.operations(id.value()).nameOf(operation, in.target()));
      }
    }
    return OperandReader.oneOf(names);
  }
}
