package dev.wavesmith.machine.text;

import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.IrFragments;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.Operand;
import dev.wavesmith.machine.StackObject;
import dev.wavesmith.source.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the names and numbers in one function's text stand for. */
final class FunctionScope {
  final MachineFunction function;
  final MirLexer lexer;
  final IrFragments ir;
  final RegisterParser registers;

  /** The scopes that memory operands name, in order. */
  final Set<String> syncScopes = new LinkedHashSet<>();

  final Map<Long, MachineBlock> blocks = new HashMap<>();
  final Map<Long, StackObject> stackObjects = new HashMap<>();
  final Map<Long, StackObject> fixedStackObjects = new HashMap<>();
  final Map<Long, Integer> constants = new HashMap<>();
  final Map<Long, Integer> jumpTables = new HashMap<>();

  FunctionScope(MachineFunction function, MirLexer lexer, Limits limits) {
    this.function = function;
    this.lexer = lexer;
    ir = new IrFragments(function.module().ir(), limits);
    registers = new RegisterParser(function, lexer);
  }

  MachineBlock block() {
    if (lexer.token != MirLexer.BLOCK) {
      throw lexer.error("expected a machine basic block reference");
    }
    MachineBlock block = blocks.get(lexer.smallNumber());
    if (block == null) {
      throw lexer.error("use of undefined machine basic block #" + lexer.number);
    } else if (!lexer.word.text.isEmpty() && !lexer.word.text.equals(block.name())) {
      throw lexer.error(
          "the name of machine basic block #" + lexer.number + " isn't '" + lexer.word.text + "'");
    }
    lexer.next();
    return block;
  }

  StackObject stackObject() {
    boolean fixed = lexer.token == MirLexer.FIXED_STACK_OBJECT;
    if (!fixed && lexer.token != MirLexer.STACK_OBJECT) {
      throw lexer.error("expected a stack object");
    }
    StackObject object = (fixed ? fixedStackObjects : stackObjects).get(lexer.smallNumber());
    if (object == null) {
      throw lexer.error(
          "use of undefined "
              + (fixed ? "fixed stack object '%fixed-" : "stack object '%")
              + "stack."
              + lexer.number
              + "'");
    } else if (!lexer.word.text.isEmpty() && !lexer.word.text.equals(object.name())) {
      throw lexer.error(
          "the name of the stack object '%stack."
              + lexer.number
              + "' isn't '"
              + lexer.word.text
              + "'");
    }
    lexer.next();
    return object;
  }

  GlobalValue global() {
    if (lexer.token != MirLexer.GLOBAL) {
      throw lexer.error("expected a global value");
    }
    IrModule module = function.module().ir();
    GlobalValue global =
        lexer.number < 0 ? module.global(lexer.word.text) : module.global(lexer.number);
    if (global == null) {
      throw lexer.error("use of undefined global value '" + lexer.text() + "'");
    }
    lexer.next();
    return global;
  }

  /** Reads {@code %ir.name} or {@code %ir-block.name}, a value of {@code owner}. */
  LocalValue local(IrFunction owner) {
    boolean isBlock = lexer.token == MirLexer.IR_BLOCK;
    LocalValue value = lexer.number < 0 ? owner.value(lexer.word.text) : owner.value(lexer.number);
    if (value == null || isBlock != (value.kind() == LocalValue.Kind.BLOCK)) {
      throw lexer.error(
          "use of undefined IR " + (isBlock ? "block '" : "value '") + lexer.text() + "'");
    }
    lexer.next();
    return value;
  }

  LocalValue irBlock(IrFunction owner) {
    if (lexer.token != MirLexer.IR_BLOCK) {
      throw lexer.error("expected an IR block reference");
    }
    return local(owner);
  }

  /** Reads {@code !N}, or a node that is written in place. */
  Metadata metadata() {
    if (lexer.token == MirLexer.METADATA_WORD) {
      Metadata node = ir.node(lexer.rest());
      lexer.seek(ir.end());
      return node;
    }
    int start = lexer.start;
    lexer.expect('!', "expected a metadata node");
    if (lexer.token != MirLexer.INTEGER || lexer.isNegative()) {
      throw lexer.error("expected metadata id after '!'");
    }
    Metadata node = ir.metadata(lexer.smallNumber());
    if (node == null) {
      throw lexer.errorAt(start, "use of undefined metadata '!" + lexer.number + "'");
    }
    lexer.next();
    return node;
  }

  // The same references as whole strings of the YAML.

  MachineBlock block(YamlNode text) {
    lexer.open(text.content);
    return ending(block(), "machine basic block reference");
  }

  StackObject stackObject(YamlNode text) {
    lexer.open(text.content);
    return ending(stackObject(), "stack object reference");
  }

  Metadata metadata(YamlNode text) {
    lexer.open(text.content);
    return ending(metadata(), "metadata node");
  }

  /** The register, or null for {@code $noreg}. */
  @Nullable PhysicalRegister physicalOrNone(YamlNode text) {
    lexer.open(text.content);
    PhysicalRegister register = registers.physicalOrNone();
    ending(text, "register reference");
    return register;
  }

  PhysicalRegister physical(YamlNode text) {
    lexer.open(text.content);
    return ending(registers.physical(), "register reference");
  }

  List<PhysicalRegister> physical(List<YamlNode> texts) {
    List<PhysicalRegister> list = new ArrayList<>();
    for (YamlNode text : texts) {
      list.add(physical(text));
    }
    return list;
  }

  /** A physical or a virtual register. */
  Operand register(YamlNode text) {
    lexer.open(text.content);
    if (!registers.atRegister()) {
      throw lexer.error("expected either a named or virtual register");
    }
    return ending(registers.bareRegister(0), "register reference");
  }

  private <T> T ending(T value, String what) {
    lexer.expect(MirLexer.END, "expected end of string after the " + what);
    return value;
  }
}
