package dev.wavesmith.machine.text;

import dev.wavesmith.machine.MachineBlock;
import dev.wavesmith.machine.MachineFunction;
import dev.wavesmith.machine.MachineInstruction;
import dev.wavesmith.source.TextBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the blocks of a function, indented as the literal block of its document. */
final class BodyPrinter {
  private final InstructionPrinter instructions;
  private final TextBuffer out;
  private final boolean simplifies;

  BodyPrinter(InstructionPrinter instructions, TextBuffer out, boolean simplifies) {
    this.instructions = instructions;
    this.out = out;
    this.simplifies = simplifies;
  }

  void print(MachineFunction function) {
    for (MachineBlock block : function.blocks()) {
      out.append(block.previous() == null ? "" : "  \n");
      label(block);
      int afterLabel = out.length();
      successors(block);
      liveIns(block);
      out.append(out.length() > afterLabel && !block.isEmpty() ? "  \n" : "");
      for (MachineInstruction at = block.first(); at != null; at = at.next()) {
        out.repeat(' ', at.isBundledWithPrevious() ? 6 : 4);
        instructions.print(at);
        if (at.isBundledWithPrevious() != at.isBundledWithNext()) {
          out.append(at.isBundledWithNext() ? " {" : "\n    }");
        }
        out.append('\n');
      }
    }
  }

  private void label(MachineBlock block) {
    out.append("  bb.").decimal(block.number()).append(OperandPrinter.nameSuffix(block.name()));
    List<String> attributes = new ArrayList<>();
    addIf(attributes, block.irBlock != null && block.name().isEmpty(), "%ir-block.", block.irBlock);
    addIf(attributes, block.addressTaken, "machine-block-address-taken", "");
    addIf(
        attributes,
        block.addressTakenIrBlock != null,
        "ir-block-address-taken %ir-block.",
        block.addressTakenIrBlock);
    addIf(attributes, block.landingPad, "landing-pad", "");
    addIf(attributes, block.inlineAssemblyTarget, "inlineasm-br-indirect-target", "");
    addIf(attributes, block.funcletEntry, "ehfunclet-entry", "");
    addIf(attributes, block.scopeEntry, "ehscope-entry", "");
    addIf(attributes, block.alignment != 1, "align ", block.alignment);
    addIf(attributes, !block.section.isEmpty(), "bbsections ", block.section);
    addIf(attributes, !block.sectionBlockId.isEmpty(), "bb_id ", block.sectionBlockId);
    addIf(attributes, block.callFrameSize != 0, "call-frame-size ", block.callFrameSize);
    out.append(attributes.isEmpty() ? ":\n" : " (" + String.join(", ", attributes) + "):\n");
  }

  private static void addIf(
      List<String> attributes, boolean condition, String keyword, @Nullable Object value) {
    if (condition) {
      attributes.add(keyword + value);
    }
  }

  private void successors(MachineBlock block) {
    List<MachineBlock> successors = block.successors();
    boolean printsProbabilities = !simplifies || !areEquallyLikely(block);
    if ((successors.isEmpty() || !printsProbabilities)
        && successors.equals(block.impliedSuccessors())) {
      return;
    }
    out.append("    successors:");
    for (int i = 0; i < successors.size(); i++) {
      out.append(i == 0 ? " %bb." : ", %bb.").decimal(successors.get(i).number());
      if (printsProbabilities) {
        out.append("(0x").hex(block.probability(i), 8).append(')');
      }
    }
    out.append('\n');
  }

  private static boolean areEquallyLikely(MachineBlock block) {
    int count = block.successors().size();
    for (int i = 0; count > 1 && i < count; i++) {
      if (block.probability(i) != block.probability(0)) {
        return false;
      }
    }
    return true;
  }

  private void liveIns(MachineBlock block) {
    String prefix = "    liveins: $";
    for (MachineBlock.LiveIn liveIn : block.liveIns()) {
      out.append(prefix).append(liveIn.register().name());
      if (liveIn.laneMask() != -1) {
        out.append(":0x").upperHex(liveIn.laneMask(), 16);
      }
      prefix = ", $";
    }
    out.append(block.liveIns().isEmpty() ? "" : "\n");
  }
}
