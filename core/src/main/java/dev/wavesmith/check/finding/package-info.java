/** What the checker reports: a finding, and the rule behind it. */
@NullMarked
package dev.wavesmith.check.finding;

import org.jspecify.annotations.NullMarked;
