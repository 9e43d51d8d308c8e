package dev.wavesmith.machine;

/** The yes-or-no facts about a function, in the order that MIR lists them. */
public enum FunctionProperty {
  EXPOSES_RETURNS_TWICE("exposesReturnsTwice"),
  LEGALIZED("legalized"),
  REGISTER_BANKS_SELECTED("regBankSelected"),
  SELECTED("selected"),
  FAILED_SELECTION("failedISel"),
  TRACKS_LIVENESS("tracksRegLiveness"),
  HAS_WIN_CFI("hasWinCFI"),
  NO_PHIS("noPhis"),
  SSA("isSSA"),
  NO_VIRTUAL_REGISTERS("noVRegs"),
  HAS_FAKE_USES("hasFakeUses"),
  CALLS_EH_RETURN("callsEHReturn"),
  CALLS_UNWIND_INIT("callsUnwindInit"),
  HAS_EH_CONTINUATION_TARGET("hasEHContTarget"),
  HAS_EH_SCOPES("hasEHScopes"),
  HAS_EH_FUNCLETS("hasEHFunclets"),
  OUTLINED("isOutlined"),
  DEBUG_INSTRUCTION_REFERENCES("debugInstrRef"),
  FAILS_VERIFICATION("failsVerification"),
  TRACKS_DEBUG_USER_VALUES("tracksDebugUserValues");

  private final String mirName;

  FunctionProperty(String mirName) {
    this.mirName = mirName;
  }

  public String mirName() {
    return mirName;
  }
}
