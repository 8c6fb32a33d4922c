package dev.varve.model.types;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two schemas.
 *
 * @param path the field's dotted name in the later schema, or in the earlier one if it was dropped
 */
public record SchemaChange(
    SchemaChange.Kind kind, String path, @Nullable String from, @Nullable String to) {
  public enum Kind {
    ADDED,
    DROPPED,
    RENAMED,
    RETYPED,
    MOVED,
    NULLABILITY,
    DEFAULT,
    COMMENT,
    KEY;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The change as a sentence without its full stop. */
  public String describe() {
    return switch (kind) {
      case ADDED -> path + " (" + to + ") is added";
      case DROPPED -> path + " (" + from + ") is dropped";
      case RENAMED ->
          path.substring(0, path.length() - requireNonNull(to).length())
              + from
              + " is renamed to "
              + path;
      case RETYPED -> path + " changes from " + from + " to " + to;
      case MOVED -> path + " moves from position " + from + " to " + to;
      case NULLABILITY, KEY -> path + " becomes " + to;
      case DEFAULT, COMMENT ->
          "the "
              + kind.label()
              + " of "
              + path
              + " changes from "
              + quoted(from)
              + " to "
              + quoted(to);
    };
  }

  /** The same for a step back in time, in which an added column is an old one. */
  public String describeAsRestored() {
    return switch (kind) {
      case ADDED -> "the earlier column " + path + " (" + to + ") comes back, with its values";
      case DROPPED -> "the current column " + path + " (" + from + ") goes away";
      default -> describe();
    };
  }

  private static String quoted(@Nullable String text) {
    return text == null ? "none" : "\"" + text + "\"";
  }
}
