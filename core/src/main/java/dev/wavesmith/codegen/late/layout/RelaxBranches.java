package dev.wavesmith.codegen.late.layout;

import dev.wavesmith.codegen.pass.FunctionPass;
import dev.wavesmith.codegen.pass.PassContext;
import dev.wavesmith.codegen.pass.PassFlag;
import dev.wavesmith.codegen.pass.PassInfo;
import dev.wavesmith.isa.opcode.Op;
import dev.wavesmith.isa.opcode.Trait;
import dev.wavesmith.machine.BlockExit;
import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.InputError;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Rewrites the branches whose targets are too far for their 16 bits. A conditional branch is turned
 * round to hop over a jump, and a jump becomes arithmetic on the program counter. That moves other
 * targets away, so it goes on until all are in reach.
 */
public final class RelaxBranches implements FunctionPass {
  public static final PassFlag<Long> BRANCH_BITS =
      PassFlag.ofNumber("amdgpu-s-branch-bits", 16, "Pretend that a branch has this many bits");

  public static final PassInfo INFO =
      PassInfo.of("branch-relaxation", RelaxBranches::new).withFlags(BRANCH_BITS);

  private static final int FEWEST_BITS = 4;
  private static final int MOST_BITS = 16;
  private static final int DWORD = 4;

  private long reach;
  private long[] offsets = {};

  @Override
  public void run(MachineFunction function, PassContext context) {
    long bits = context.get(BRANCH_BITS);
    if (bits < FEWEST_BITS || bits > MOST_BITS) {
      throw new InputError("-" + BRANCH_BITS.name() + " must be between 4 and 16");
    }
    reach = 1L << (bits - 1);
    function.renumberBlocks();
    if (function.blocks().size() == 1 && function.entry().successors().isEmpty()) {
      return;
    }
    LongJumps jumps = new LongJumps(function, context.mendsLatePasses());
    Set<MachineInstruction> hopping = new HashSet<>();
    for (List<MachineInstruction> far = tooFar(function); !far.isEmpty(); far = tooFar(function)) {
      for (MachineInstruction branch : far) {
        if (branch.is(Op.S_BRANCH)) {
          jumps.replace(isAlone(branch) ? branch : moveToOwnBlock(branch));
        } else if (hopping.add(branch)) {
          hopOverJump(branch);
        } else {
          throw new InputError(
              branch.span(),
              "a branch of " + bits + " bits cannot reach past the long jump that replaces it");
        }
      }
    }
  }

  /** At most one branch of each block, the last. */
  private List<MachineInstruction> tooFar(MachineFunction function) {
    offsets = new long[function.blockNumberLimit()];
    Map<MachineInstruction, Long> branches = new LinkedHashMap<>();
    long offset = 0;
    for (MachineBlock block : function.blocks()) {
      offset = (offset + block.alignment - 1) & -block.alignment;
      offset += Math.max(0, block.alignment - function.alignment);
      offsets[block.number()] = offset;
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        if (at.has(Trait.BRANCH) && at.operandCount() > 0 && at.operand(0).isBlock()) {
          branches.put(at, offset);
        }
        offset += CodeSize.of(at);
      }
    }
    Map<MachineBlock, MachineInstruction> far = new LinkedHashMap<>();
    for (Map.Entry<MachineInstruction, Long> entry : branches.entrySet()) {
      MachineInstruction branch = entry.getKey();
      long dwords = (offsets[branch.operand(0).block().number()] - entry.getValue()) / DWORD - 1;
      if (dwords < -reach || dwords >= reach) {
        far.put(branch.block(), branch);
      }
    }
    return List.copyOf(far.values());
  }

  private static boolean isAlone(MachineInstruction jump) {
    return jump.block().size() == 1;
  }

  private static MachineInstruction moveToOwnBlock(MachineInstruction jump) {
    MachineBlock block = jump.block();
    MachineBlock target = jump.operand(0).block();
    MachineBlock own = block.function().newBlockAfter(block);
    own.irBlock = block.irBlock;
    own.liveIns().addAll(target.liveIns());
    own.moveBefore(null, jump);
    own.addSuccessor(target);
    BlockExit exit = BlockExit.of(block);
    if (exit != null && exit.taken() == target) {
      block.addSuccessor(own);
    } else {
      block.replaceSuccessor(target, own);
    }
    return jump;
  }

  private static void hopOverJump(MachineInstruction branch) {
    MachineBlock block = branch.block();
    BlockExit exit = BlockExit.of(block);
    if (exit == null || !exit.isConditional() || (block.next() == null && exit.fallsThrough())) {
      throw new InputError(
          branch.span(), "cannot make this " + branch.opcode() + " reach its target");
    }
    if (!exit.fallsThrough()) {
      moveToOwnBlock(Objects.requireNonNull(branch.next()));
    }
    MachineBlock far = branch.operand(0).block();
    Branches.invert(branch, Objects.requireNonNull(block.next()));
    Branches.endWithJump(block, far);
  }
}
