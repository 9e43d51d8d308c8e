package dev.wavesmith.ir;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Numbers a module's metadata in the order in which LLVM comes upon it when it prints. */
final class ModuleNumbering {
  /** The kinds of attachment that LLVM numbers before any others, in its order. */
  private static final List<String> ATTACHMENT_ORDER =
      List.of(
          "dbg",
          "tbaa",
          "prof",
          "fpmath",
          "range",
          "tbaa.struct",
          "invariant.load",
          "alias.scope",
          "noalias",
          "nontemporal",
          "nonnull",
          "dereferenceable",
          "unpredictable",
          "align",
          "llvm.loop",
          "absolute_symbol",
          "noundef",
          "mmra",
          "noalias.addrspace");

  private final MetadataSlots slots = new MetadataSlots(null);

  private ModuleNumbering() {}

  static MetadataSlots of(IrModule module) {
    ModuleNumbering numbering = new ModuleNumbering();
    numbering.numberAll(module);
    return numbering.slots;
  }

  private void numberAll(IrModule module) {
    for (GlobalValue global : module.globals) {
      if (global instanceof GlobalVariable) {
        numberAttachments(global.metadata);
      }
    }
    for (List<Metadata> nodes : module.namedMetadata.values()) {
      number(nodes);
    }
    for (GlobalValue global : module.globals) {
      if (global instanceof IrFunction function) {
        numberAttachments(function.metadata);
        for (LocalValue value : function.annotated) {
          number(value.metadataOperands);
          numberAttachments(value.metadata);
        }
      }
    }
  }

  private void numberAttachments(Map<String, Metadata> attachments) {
    if (attachments.size() > 1) {
      for (String kind : ATTACHMENT_ORDER) {
        Metadata node = attachments.get(kind);
        if (node != null) {
          slots.add(node);
        }
      }
    }
    number(attachments.values());
  }

  private void number(Collection<Metadata> nodes) {
    for (Metadata node : nodes) {
      slots.add(node);
    }
  }
}
