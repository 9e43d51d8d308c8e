package dev.wavesmith.testing.runner;

/**
 * How one test file went.
 *
 * @param remark a few words for the file's line in the report, or none
 * @param details lines that explain a failure, or none
 */
record Result(Verdict verdict, String remark, String details) {
  enum Verdict {
    PASS,
    FAIL,
    /** Failed, as its XFAIL line expects. */
    XFAIL,
    /** Passed in spite of its XFAIL line. */
    XPASS,
    SKIP;

    boolean isFailure() {
      return this == FAIL || this == XPASS;
    }
  }
}
