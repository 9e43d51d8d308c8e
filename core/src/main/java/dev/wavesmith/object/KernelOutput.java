package dev.wavesmith.object;

import dev.wavesmith.mc.Elf;
import dev.wavesmith.mc.Output;
import dev.wavesmith.mc.Section;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.TextOutput;
import dev.wavesmith.object.descriptor.DescriptorBuilder;
import dev.wavesmith.object.descriptor.DescriptorWriter;
import dev.wavesmith.object.descriptor.KernelCode;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.object.elf.Note;
import dev.wavesmith.object.metadata.MessagePackWriter;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.object.metadata.PalMetadata;
import dev.wavesmith.object.metadata.YamlWriter;
import dev.wavesmith.source.Limits;
import dev.wavesmith.source.Span;
import dev.wavesmith.source.TextBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds descriptors, metadata and the like to an {@link Output}: as directives if that is text, and
 * as bytes if it is an object.
 */
public final class KernelOutput {
  /** The directive, ours alone, by which a source names its wave size ahead of its target. */
  public static final String WAVE_SIZE = ".wavesmith_wave_size";

  /** The directive, ours alone, after which {@code .if} can test any distance in the code above. */
  public static final String LAY_OUT = ".wavesmith_lay_out";

  /** The comment, ours alone, that ties the label after it to the end of an {@code s_getpc_b64}. */
  public static final String PIN = "; wavesmith-pin ";

  /** What is added to that label's name for a twin, by which a text can tell that the pin held. */
  public static final String PINNED_SUFFIX = ".pinned";

  private final Output output;
  private final Limits limits;
  private final @Nullable TextBuffer text;
  private final List<LinkInfo> linkInfo = new ArrayList<>();
  private int codeObjectVersion;
  private @Nullable PalMetadata pal;

  public KernelOutput(Output output, int codeObjectVersion, Limits limits) {
    this.output = output;
    this.limits = limits;
    this.text = output instanceof TextOutput printer ? printer.buffer() : null;
    this.codeObjectVersion = codeObjectVersion;
  }

  /** What the object's ELF header is to say. */
  public ElfIdentity identity() {
    return ElfIdentity.of(output.target(), codeObjectVersion);
  }

  public int codeObjectVersion() {
    return codeObjectVersion;
  }

  /** Names the target in text; an object's header does that. */
  public void targetId() {
    if (text != null) {
      text.append("\t.amdgcn_target \"").append(output.target().targetId()).append("\"\n");
    }
  }

  public void setCodeObjectVersion(int version) {
    codeObjectVersion = version;
    if (text != null) {
      text.append("\t.amdhsa_code_object_version ").decimal(version).append('\n');
    }
  }

  /** Writes a finished descriptor at the current place. */
  public void descriptor(Symbol kernel, DescriptorBuilder descriptor, @Nullable Span span) {
    if (text == null) {
      DescriptorWriter.writeBytes(kernel, descriptor, output, span);
    } else {
      DescriptorWriter.print(kernel.name(), descriptor, codeObjectVersion, limits, text);
    }
  }

  public void kernelCode(KernelCode header, @Nullable Span span) {
    if (text == null) {
      header.writeBytes(output, span);
    } else {
      header.print(limits, text);
    }
  }

  /** Marks a symbol as a kernel that starts with an {@code amd_kernel_code_t}. */
  public void markHeaderKernel(Symbol kernel) {
    output.describe(kernel, -1, Elf.STT_AMDGPU_HSA_KERNEL, -1);
    if (text != null) {
      text.append("\t.amdgpu_hsa_kernel ").append(kernel.name()).append('\n');
    }
  }

  public void hsaMetadata(Node document) {
    if (text == null) {
      note(new Note(Note.AMDGPU, Note.METADATA, MessagePackWriter.write(document)));
    } else {
      text.append("\t.amdgpu_metadata\n");
      YamlWriter.write(document, YamlWriter.Style.DECIMAL, text);
      text.append("\n\t.end_amdgpu_metadata\n");
    }
  }

  /** Records the target id in a note, as the runtimes other than HSA want it. */
  public void isaName() {
    String id = output.target().targetId();
    if (text == null) {
      note(new Note(Note.AMD, Note.ISA_NAME, id.getBytes(StandardCharsets.UTF_8)));
    } else {
      text.append("\t.amd_amdgpu_isa \"").append(id).append("\"\n");
    }
  }

  /** The PAL metadata, which {@link #finish} writes if it was ever asked for. */
  public PalMetadata palMetadata() {
    if (pal == null) {
      pal = new PalMetadata();
    }
    return pal;
  }

  /** Adds a block, which {@link #finish} writes with the others if the output is an object. */
  public void linkInfo(LinkInfo block) {
    if (text == null) {
      linkInfo.add(block);
    } else {
      block.print(text);
    }
  }

  public void finish() {
    if (!linkInfo.isEmpty()) {
      LinkInfo.write(linkInfo, output);
    }
    if (pal != null && text != null) {
      pal.print(text);
    } else if (pal != null) {
      note(pal.toNote());
    }
  }

  private void note(Note note) {
    long flags = output.target().triple().isHsa() ? Elf.SHF_ALLOC : 0;
    output.pushSection();
    output.switchSection(output.section(Section.Header.of(".note", Elf.SHT_NOTE, flags)));
    output.bytes(note.toBytes());
    output.align(Integer.BYTES, 0, 1, 0, null);
    output.popSection();
  }
}
