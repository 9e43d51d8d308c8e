package dev.wavesmith.asm.amdgpu;

import dev.wavesmith.asm.syntax.Lexer;
import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Provenance;
import dev.wavesmith.asm.syntax.Strings;
import dev.wavesmith.asm.syntax.TargetDirectives;
import dev.wavesmith.asm.syntax.Token;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.mc.ObjectOutput;
import dev.wavesmith.mc.Strictness;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.object.KernelOutput;
import dev.wavesmith.object.descriptor.Field;
import dev.wavesmith.object.elf.ElfIdentity;
import dev.wavesmith.object.metadata.Node;
import dev.wavesmith.source.InputError;
import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Finds the parser for each AMDGPU directive, and parses the short ones. */
public final class AmdgpuDirectives implements TargetDirectives {
  private static final String VERSION_2_HINT =
      "use .amdhsa_code_object_version, .amdgcn_target, .amdhsa_kernel and .amdgpu_metadata";

  private final Parser parser;
  private final Lexer lexer;
  private final KernelOutput output;
  private final boolean hsa;
  private final List<DescriptorParser> descriptors = new ArrayList<>();

  public AmdgpuDirectives(Parser parser, int codeObjectVersion) {
    this.parser = parser;
    this.lexer = parser.lexer;
    this.output = new KernelOutput(parser.output, codeObjectVersion, parser.limits);
    this.hsa = parser.target.triple().isHsa();
  }

  /** What the object's ELF header is to say, once the file is read. */
  public ElfIdentity identity() {
    return output.identity();
  }

  @Override
  public void startFile() {
    if (hsa) {
      output.targetId();
    }
  }

  @Override
  public void endFile() {
    for (DescriptorParser descriptor : descriptors) {
      descriptor.checkLateValues();
      if (parser.provenance != null) {
        descriptor.record(parser.provenance);
      }
    }
    output.finish();
  }

  @Override
  public boolean parse(Word name, int start) {
    switch (name.text()) {
      case ".amdgcn_target" -> checkTarget();
      case KernelOutput.WAVE_SIZE -> checkWaveSize();
      case KernelOutput.LAY_OUT -> layOut();
      case ".amdgpu_lds" -> declareLds();
      case ".amdgpu_info" -> output.linkInfo(new LinkInfoParser(parser).parse(start));
      case ".amdgpu_pal_metadata" -> new MetadataParser(parser, output).parsePal();
      case ".amd_amdgpu_pal_metadata" -> new MetadataParser(parser, output).parseLegacyPal();
      case ".hsa_code_object_version", ".hsa_code_object_isa", ".hsatext" ->
          throw version2(name, start);
      default -> {
        return hsa ? parseForHsa(name, start) : parseForOthers(name, start);
      }
    }
    return true;
  }

  private boolean parseForHsa(Word name, int start) {
    switch (name.text()) {
      case ".amdhsa_kernel" -> parseDescriptor(start);
      case ".amdhsa_code_object_version" -> setVersion();
      case ".amdgpu_metadata" -> parseMetadata(start);
      case ".amd_kernel_code_t", ".amd_amdgpu_hsa_metadata" -> {
        InputError refusal = version2(name, start);
        if (parser.strictness == Strictness.STRICT) {
          // One error for the block, not one for each of its lines.
          parser.parseTextUntil(".end_" + name.text().substring(1));
        }
        throw refusal;
      }
      case ".amdgpu_hsa_kernel", ".amd_amdgpu_isa" -> throw version2(name, start);
      default -> {
        if (Field.withDirective(name.text()) != null) {
          throw lexer.error(start, "unknown directive", "it belongs in an .amdhsa_kernel block");
        }
        return false;
      }
    }
    return true;
  }

  private boolean parseForOthers(Word name, int start) {
    switch (name.text()) {
      case ".amd_kernel_code_t" -> new KernelCodeParser(parser).parse(output, start);
      case ".amdgpu_hsa_kernel" -> markKernel();
      case ".amd_amdgpu_isa" -> checkIsaName();
      case ".amd_amdgpu_hsa_metadata" ->
          throw lexer.error(name + " directive is not available on non-amdhsa OSes");
      case ".amdhsa_kernel", ".amdhsa_code_object_version", ".amdgpu_metadata" ->
          throw lexer.error(start, "unknown directive", "it needs the triple amdgcn-amd-amdhsa");
      default -> {
        return false;
      }
    }
    return true;
  }

  private void layOut() {
    lexer.expectEnd();
    if (parser.output instanceof ObjectOutput object) {
      object.layOut();
    }
  }

  private void parseMetadata(int start) {
    Source source = lexer.source();
    Node document = new MetadataParser(parser, output).parseHsa();
    Provenance provenance = parser.provenance;
    if (provenance != null && lexer.source() == source) {
      Span block = lexer.at(start);
      provenance.metadata.add(new Provenance.Metadata(block, document));
      for (Node entry : document.list("amdhsa.kernels")) {
        provenance.kernelMetadata.putIfAbsent(
            entry.text(".symbol"), new Provenance.Metadata(block, entry));
      }
    }
  }

  private void parseDescriptor(int start) {
    DescriptorParser descriptor = new DescriptorParser(parser, lexer.at(start));
    if (descriptor.parse(output)) {
      descriptors.add(descriptor);
    }
  }

  private InputError version2(Word name, int start) {
    String reason = name + " belongs to code object v2, which is not supported";
    return parser.strictness == Strictness.STRICT
        ? lexer.error(start, reason, VERSION_2_HINT)
        : lexer.error(start, "unknown directive", reason + "; " + VERSION_2_HINT);
  }

  private void checkTarget() {
    int start = lexer.start;
    String given = Strings.parseText(lexer);
    String expected = parser.target.targetId();
    if (!parser.target.hasId(given)) {
      throw lexer.error(
          start,
          ".amdgcn_target directive's target id "
              + given
              + " does not match the specified target id "
              + expected,
          "assemble for the target that the file names, or change the directive");
    }
  }

  private void checkWaveSize() {
    int start = lexer.start;
    long size = parser.expressions.parseAbsolute();
    if (size != parser.target.waveSize()) {
      throw lexer.error(
          start,
          "the source is for waves of "
              + size
              + ", but the target's have "
              + parser.target.waveSize(),
          "put this line before .amdgcn_target and leave out -mcpu, or add -mattr=+wavefrontsize"
              + size);
    }
  }

  private void checkIsaName() {
    String expected = parser.target.targetId();
    if (lexer.kind != Token.STRING || !parser.target.hasId(Strings.contents(lexer))) {
      throw lexer.error(lexer.start, "target id must match options", "they give " + expected);
    }
    output.isaName();
    lexer.next();
  }

  private void setVersion() {
    int start = lexer.start;
    long version = parser.expressions.parseAbsolute();
    if (version < ElfIdentity.OLDEST_VERSION || version > ElfIdentity.NEWEST_VERSION) {
      parser.reportPitfall(
          start, "code object v" + version + " is not supported", "use version 4, 5 or 6");
    }
    output.setCodeObjectVersion((int) version);
  }

  private void markKernel() {
    output.markHeaderKernel(parser.symbol(parser.parseName("expected symbol name")));
    for (String file : List.of("sgpr", "vgpr", "agpr")) {
      Word name = lexer.word(".kernel." + file + "_count");
      if (parser.symbol(name).isVariable()) {
        parser.output.symbols().predefine(parser.symbolToDefine(name), 0);
      }
    }
  }

  private void declareLds() {
    int nameStart = lexer.start;
    Word name = parser.parseName("expected identifier in directive");
    lexer.expect(Token.COMMA, "expected comma");
    int sizeStart = lexer.start;
    long size = parser.expressions.parseAbsolute();
    if (size < 0) {
      throw lexer.error(sizeStart, "size must be non-negative");
    }
    int available = parser.target.sharedLdsBytes();
    if (size > available) {
      throw lexer.error(sizeStart, "size is too large", "LDS has " + available + " bytes");
    }
    long alignment = lexer.accept(Token.COMMA) ? parseAlignment() : Integer.BYTES;
    lexer.expectEnd();
    Symbol symbol = parser.symbolToDefine(name);
    if (symbol.isDefined()) {
      parser.report(nameStart, "invalid symbol redefinition");
    } else {
      parser.output.lds(symbol, size, alignment, lexer.at(nameStart));
    }
  }

  private long parseAlignment() {
    int start = lexer.start;
    long alignment = parser.expressions.parseAbsolute();
    if (alignment < 0 || Long.bitCount(alignment) != 1) {
      throw lexer.error(start, "alignment must be a power of two");
    }
    if (alignment > Integer.MAX_VALUE) {
      throw lexer.error(start, "alignment is too large");
    }
    return alignment;
  }
}
