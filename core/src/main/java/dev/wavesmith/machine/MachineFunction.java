package dev.wavesmith.machine;

import dev.wavesmith.flow.Graph;
import dev.wavesmith.ir.IrFunction;
import dev.wavesmith.isa.Target;
import dev.wavesmith.isa.opcode.Opcode;
import dev.wavesmith.isa.opcode.PhysicalRegister;
import dev.wavesmith.isa.opcode.RegisterClass;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One function in machine code: its blocks in layout order, registers, frame and properties. */
public final class MachineFunction implements Graph<MachineBlock> {
  /** A register that holds an argument on entry, and the virtual register that it is copied to. */
  public record LiveIn(PhysicalRegister register, @Nullable VirtualRegister copy) {}

  private @Nullable DataShareLayout dataShare;

  /** The alignment in bytes. */
  public long alignment = 1;

  /** The callee-saved registers, where they differ from the calling convention's. */
  public @Nullable List<PhysicalRegister> calleeSavedRegisters;

  /** Where the function's name stands in the input. */
  public @Nullable Span span;

  private final MachineModule module;
  private final IrFunction ir;
  private final Target target;
  private final Frame frame = new Frame();
  private final FunctionInfo info = new FunctionInfo();
  private final Contents contents = new Contents();
  private final FunctionTables tables = new FunctionTables();
  private final Spellings spellings = new Spellings();
  private final Set<FunctionProperty> properties = EnumSet.noneOf(FunctionProperty.class);
  private final List<MachineBlock> blocks = new ArrayList<>();
  private final Map<Analysis<?>, Object> analyses = new HashMap<>();
  private final List<VirtualRegister> virtualRegisters = new ArrayList<>();
  private final List<LiveIn> liveIns = new ArrayList<>();
  private int instructionIdLimit;
  private int blockNumberLimit;

  MachineFunction(MachineModule module, IrFunction ir, Target target) {
    this.module = module;
    this.ir = ir;
    this.target = target;
  }

  public Contents contents() {
    return contents;
  }

  public Spellings spellings() {
    return spellings;
  }

  public MachineModule module() {
    return module;
  }

  public String name() {
    return ir.name();
  }

  /** The signature, calling convention and attributes. */
  public IrFunction ir() {
    return ir;
  }

  /** The module's target, changed by this function's attributes. */
  public Target target() {
    return target;
  }

  public Frame frame() {
    return frame;
  }

  public FunctionInfo info() {
    return info;
  }

  public DataShareLayout dataShare() {
    if (dataShare == null) {
      dataShare = new DataShareLayout(this);
    }
    return dataShare;
  }

  public FunctionTables tables() {
    return tables;
  }

  public boolean has(FunctionProperty property) {
    return properties.contains(property);
  }

  public void set(FunctionProperty property, boolean holds) {
    if (holds) {
      properties.add(property);
    } else {
      properties.remove(property);
    }
  }

  /** The argument registers, a list that may be changed. */
  public List<LiveIn> liveIns() {
    return liveIns;
  }

  /** A read-only view of the blocks in layout order. */
  @Override
  public List<MachineBlock> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  public MachineBlock entry() {
    return blocks.get(0);
  }

  @Override
  public int blockNumberLimit() {
    return blockNumberLimit;
  }

  /** A new block at the end of the layout. */
  public MachineBlock newBlock() {
    return newBlockAt(blocks.size());
  }

  public MachineBlock newBlockAfter(MachineBlock before) {
    return newBlockAt(before.position + 1);
  }

  private MachineBlock newBlockAt(int position) {
    MachineBlock block = new MachineBlock(this, blockNumberLimit++);
    blocks.add(position, block);
    updatePositions(position);
    return block;
  }

  /** Removes a block with its instructions and edges. Branches to it are the caller's to mend. */
  public void removeBlock(MachineBlock block) {
    for (MachineInstruction instruction : block) {
      instruction.remove();
    }
    for (MachineBlock successor : List.copyOf(block.successors())) {
      block.removeSuccessor(successor);
    }
    for (MachineBlock predecessor : List.copyOf(block.predecessors())) {
      predecessor.removeSuccessor(block);
    }
    blocks.remove(block.position);
    updatePositions(block.position);
  }

  /** Puts the same blocks in another order. Branches are the caller's to mend. */
  public void setLayout(List<MachineBlock> layout) {
    List<MachineBlock> order = List.copyOf(layout);
    blocks.clear();
    blocks.addAll(order);
    updatePositions(0);
  }

  /** Numbers the blocks from zero in layout order. */
  public void renumberBlocks() {
    boolean changes = blockNumberLimit != blocks.size();
    for (MachineBlock block : blocks) {
      changes |= block.number != block.position;
      block.number = block.position;
    }
    blockNumberLimit = blocks.size();
    if (changes) {
      noteChangeOfFlow();
    }
  }

  /** The result of an analysis, which is worked out only if none that still holds is kept. */
  @SuppressWarnings("unchecked") // Each result is stored under its own analysis.
  public <T> T analysis(Analysis<T> analysis) {
    T result = (T) analyses.get(analysis);
    if (result == null) {
      result = analysis.compute.apply(this);
      analyses.put(analysis, result);
    }
    return result;
  }

  /** Tells that instructions have changed, and that of their analyses only these still hold. */
  public void keepAnalyses(List<Analysis<?>> kept) {
    if (!analyses.isEmpty()) {
      analyses.keySet().removeIf(each -> each.readsInstructions && !kept.contains(each));
    }
  }

  void noteChangeOfFlow() {
    analyses.clear();
  }

  private void updatePositions(int from) {
    noteChangeOfFlow();
    for (int i = from; i < blocks.size(); i++) {
      blocks.get(i).position = i;
    }
  }

  @Nullable MachineBlock blockAt(int position) {
    return position >= 0 && position < blocks.size() ? blocks.get(position) : null;
  }

  /** A read-only view of the virtual registers by number, unused ones included. */
  public List<VirtualRegister> virtualRegisters() {
    return Collections.unmodifiableList(virtualRegisters);
  }

  /** A register with no class or type yet. The name may be empty. */
  public VirtualRegister newVirtualRegister(String name) {
    VirtualRegister register = new VirtualRegister(virtualRegisters.size(), name);
    virtualRegisters.add(register);
    return register;
  }

  public VirtualRegister newVirtualRegister(RegisterClass registerClass) {
    VirtualRegister register = newVirtualRegister("");
    register.setRegisterClass(registerClass);
    return register;
  }

  public VirtualRegister newVirtualRegister(LowLevelType type) {
    VirtualRegister register = newVirtualRegister("");
    register.setType(type);
    return register;
  }

  public int instructionIdLimit() {
    return instructionIdLimit;
  }

  /** An instruction in no block and without operands, not even the implicit ones. */
  public MachineInstruction newInstruction(Opcode opcode) {
    return new MachineInstruction(instructionIdLimit++, opcode);
  }

  /** A copy of an instruction, in no block. */
  public MachineInstruction copyOf(MachineInstruction original) {
    MachineInstruction copy = newInstruction(original.opcode());
    copy.copyFrom(original);
    return copy;
  }

  /** The register that an opcode's implicit register is here: wave32 has half of {@code vcc}. */
  public PhysicalRegister implicitRegister(PhysicalRegister declared) {
    return declared == PhysicalRegister.VCC && target.isWave32()
        ? PhysicalRegister.VCC_LO
        : declared;
  }

  @Override
  public String toString() {
    return name();
  }
}
