/**
 * What must wait for a counter. An instruction that finishes later starts {@link
 * dev.wavesmith.rules.wait.Event}s; a {@link dev.wavesmith.rules.wait.Scoreboard} holds those in
 * flight; {@link dev.wavesmith.rules.wait.NeedFinder} says what an instruction needs of them; and
 * {@link dev.wavesmith.rules.wait.WaitFlow} carries scoreboards along all paths. Nothing here
 * changes a function. To list the missing waits, call {@link
 * dev.wavesmith.rules.wait.MissingWaits#in}.
 */
@NullMarked
package dev.wavesmith.rules.wait;

import org.jspecify.annotations.NullMarked;
