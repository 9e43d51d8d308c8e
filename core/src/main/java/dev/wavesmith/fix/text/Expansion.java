package dev.wavesmith.fix.text;

import dev.wavesmith.source.Source;
import dev.wavesmith.source.Span;
import java.util.List;

/**
 * One run of a macro or one round of a repeat block, which is edited as if it were a file. It leads
 * from the edited text back to what the author wrote.
 *
 * @param name what stands for the name of a file in its sites
 * @param patches all edits so far, of this text and of others
 */
record Expansion(String name, Source.Template unedited, List<Patch> patches)
    implements Source.Template {

  @Override
  public Span originalOf(int offset) {
    int before = offset;
    for (int i = patches.size() - 1; i >= 0; i--) {
      before = patches.get(i).offsetBefore(name, before);
    }
    return unedited.originalOf(before);
  }

  @Override
  public int linesBefore() {
    return unedited.linesBefore();
  }
}
