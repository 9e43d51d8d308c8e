package dev.wavesmith.fix;

import dev.wavesmith.fix.text.Change;
import dev.wavesmith.source.Diagnostic;
import java.util.List;

/**
 * What came of mending a source.
 *
 * @param changes the main file, then each included file that changed; none if it does not assemble
 * @param added how many statements were added
 * @param changed how many waits were tightened, no-ops lengthened and distances corrected
 * @param diagnostics what the assembler said, and what is still wrong, at places in the input
 * @param diagnosticsInResult the same, at places in the mended text
 */
public record Mended(
    List<Change> changes,
    int added,
    int changed,
    List<Diagnostic> diagnostics,
    List<Diagnostic> diagnosticsInResult) {}
