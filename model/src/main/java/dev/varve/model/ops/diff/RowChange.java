package dev.varve.model.ops.diff;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A row that was added, removed or changed. Each side is a whole row of its own version's schema.
 */
public record RowChange(
    @Nullable List<@Nullable Object> before, @Nullable List<@Nullable Object> after) {
  public enum Kind {
    CHANGED,
    REMOVED,
    ADDED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Kind kind() {
    return before == null ? Kind.ADDED : after == null ? Kind.REMOVED : Kind.CHANGED;
  }
}
