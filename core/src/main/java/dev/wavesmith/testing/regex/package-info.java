/**
 * POSIX extended regular expressions over bytes. The JDK's take the first alternative that fits
 * where POSIX takes the longest, and overflow the stack on long input, so they cannot give
 * FileCheck's verdicts.
 */
@NullMarked
package dev.wavesmith.testing.regex;

import org.jspecify.annotations.NullMarked;
