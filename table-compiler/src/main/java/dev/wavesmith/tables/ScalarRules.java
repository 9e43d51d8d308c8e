package dev.wavesmith.tables;

/** The one form of a scalar ALU or program control operation. */
final class ScalarRules {
  private ScalarRules() {}

  static void expand(Operation operation, FormTable table) {
    FormBuilder form = table.add(operation, operation.format());
    // These formats have one register field, whether it is read or written, and one constant.
    boolean hasConstant = operation.format().equals("SOPK") || operation.format().equals("SOPP");
    operation.results().forEach(result -> form.operand("sdst", result));
    int next = 0;
    for (OperandSpec source : operation.sources()) {
      if (source.isLiteral()) {
        form.operand("imm", source);
      } else if (hasConstant) {
        form.operand(source.syntax().equals("operand") ? "sdst" : "simm16", source);
      } else if (source.syntax().equals("m0")) {
        form.operand("src0", "s+only_m0:b32").pin("src0", 0x7d);
      } else {
        form.operand(
            "src" + next++,
            source.syntax().equals("barrier_id")
                ? source.with("scalar", "inline").withDwords(1)
                : source);
      }
    }
  }
}
