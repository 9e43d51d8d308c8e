package dev.wavesmith.asm;

import dev.wavesmith.asm.syntax.Parser;
import dev.wavesmith.asm.syntax.Word;
import dev.wavesmith.isa.Feature;
import dev.wavesmith.isa.Gpu;
import dev.wavesmith.isa.Register;
import dev.wavesmith.isa.operand.MicrocodeVersion;
import dev.wavesmith.isa.operand.NameTable;
import dev.wavesmith.mc.Evaluator;
import dev.wavesmith.mc.Expr;
import dev.wavesmith.mc.Function;
import dev.wavesmith.mc.Symbol;
import dev.wavesmith.mc.Symbols;

/**
 * The symbols that describe the GPU, and those that follow the registers that instructions name.
 */
final class PredefinedSymbols {
  private final Parser parser;
  private final Symbols symbols;
  private final boolean isHsa;
  private final Word vgprCount;
  private final Word sgprCount;
  private int kernelVgprs;
  private int kernelAgprs;

  PredefinedSymbols(Parser parser) {
    this.parser = parser;
    this.symbols = parser.output.symbols();
    this.isHsa = parser.target.triple().isHsa();
    vgprCount = parser.lexer.word(isHsa ? ".amdgcn.next_free_vgpr" : ".kernel.vgpr_count");
    sgprCount = parser.lexer.word(isHsa ? ".amdgcn.next_free_sgpr" : ".kernel.sgpr_count");
    Gpu gpu = parser.target.gpu();
    String version = isHsa ? ".amdgcn.gfx_generation_" : ".option.machine_version_";
    define(version + (isHsa ? "number" : "major"), gpu.major());
    define(version + "minor", gpu.minor());
    define(version + "stepping", gpu.stepping());
    define(MicrocodeVersion.VERSIONS);
    define(MicrocodeVersion.FLAGS);
    resetCounts();
  }

  private void define(NameTable table) {
    for (int index = 0; index < table.size(); index++) {
      define(table.entry(index).name(), table.entry(index).value());
    }
  }

  private void define(String name, long value) {
    symbols.predefine(symbols.get(name), value);
  }

  /** Starts the counts again at an {@code .amdgpu_hsa_kernel}; the HSA ones run on. */
  void startKernel() {
    if (!isHsa) {
      resetCounts();
    }
  }

  private void resetCounts() {
    kernelVgprs = 0;
    kernelAgprs = 0;
    define(vgprCount.text(), 0);
    define(sgprCount.text(), 0);
    if (!isHsa && parser.target.has(Feature.MAI_INSTS)) {
      define(".kernel.agpr_count", 0);
    }
  }

  /** Takes note of the {@link RegisterCounts} of an instruction. */
  void noteRegisters(long counts) {
    int vgprs = RegisterCounts.of(counts, Register.VGPR);
    raise(sgprCount, RegisterCounts.of(counts, Register.SGPR));
    if (isHsa) {
      raise(vgprCount, vgprs);
    } else {
      noteKernelRegisters(vgprs, RegisterCounts.of(counts, Register.AGPR));
    }
  }

  private void noteKernelRegisters(int vgprs, int agprs) {
    if (vgprs <= kernelVgprs && agprs <= kernelAgprs) {
      return;
    }
    if (agprs > kernelAgprs) {
      kernelAgprs = agprs;
      define(".kernel.agpr_count", agprs);
    }
    kernelVgprs = Math.max(kernelVgprs, vgprs);
    define(vgprCount.text(), Function.TOTAL_VGPRS.apply(parser.target, kernelAgprs, kernelVgprs));
  }

  private void raise(Word name, int count) {
    Symbol symbol = parser.symbol(name);
    if (count > 0 && count > (symbol.isConstant() ? symbol.constant() : valueOf(symbol))) {
      symbols.predefine(symbol, count);
    }
  }

  private long valueOf(Symbol symbol) {
    Expr value = symbol.value();
    Evaluator evaluator = parser.expressions.evaluator();
    if (value == null || !evaluator.isConstant(value)) {
      throw parser.lexer.error(
          ".amdgcn.next_free_{v,s}gpr symbols must be "
              + (value == null ? "variable" : "absolute expressions"));
    }
    return evaluator.value();
  }
}
