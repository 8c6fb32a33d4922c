package dev.varve.views.compare;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.varve.model.types.Field;
import dev.varve.model.types.SchemaChange;
import dev.varve.model.types.SchemaDiff;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field in the schemas of A and B, in words. */
public record SchemaLine(
    String nameInA,
    String typeInA,
    String nameInB,
    String typeInB,
    String verdict,
    SchemaLine.Fate fate,
    List<SchemaLine> inside) {
  public enum Fate {
    SAME,
    ADDED,
    DROPPED,
    CHANGED
  }

  static SchemaLine of(SchemaDiff.Pair pair) {
    Field before = pair.before();
    Field after = pair.after();
    return new SchemaLine(
        before == null ? "" : before.name(),
        before == null ? "" : details(before, pair, SchemaChange::from),
        after == null ? "" : after.name(),
        after == null ? "" : details(after, pair, SchemaChange::to),
        verdict(pair),
        before == null
            ? Fate.ADDED
            : after == null ? Fate.DROPPED : pair.changes().isEmpty() ? Fate.SAME : Fate.CHANGED,
        pair.children().stream().map(SchemaLine::of).toList());
  }

  public boolean hasChangesInside() {
    return inside.stream().anyMatch(line -> !line.verdict().isEmpty());
  }

  /** The type, and whatever else about the field differs between the sides. */
  private static String details(
      Field field, SchemaDiff.Pair pair, Function<SchemaChange, @Nullable String> side) {
    Stream<String> differing =
        pair.changes().stream()
            .map(
                change -> {
                  String value = requireNonNullElse(side.apply(change), Texts.of("find.noValue"));
                  return switch (change.kind()) {
                    case NULLABILITY, KEY -> value;
                    case DEFAULT, COMMENT -> change.kind().label() + ": " + value;
                    case MOVED -> Texts.of("compare.position", value);
                    case ADDED, DROPPED, RENAMED, RETYPED -> "";
                  };
                });
    return Stream.concat(Stream.of(field.type().shortName()), differing)
        .filter(text -> !text.isEmpty())
        .collect(joining(" · "));
  }

  /** "→ renamed ◆ retyped". */
  private static String verdict(SchemaDiff.Pair pair) {
    if (pair.changes().isEmpty()) {
      return pair.allChanges().findAny().isPresent() ? Texts.of("compare.inside") : "";
    }
    return pair.changes().stream()
        .map(
            change ->
                switch (change.kind()) {
                      case ADDED -> "+ ";
                      case DROPPED -> "− ";
                      case RENAMED, MOVED -> "→ ";
                      default -> "◆ ";
                    }
                    + change.kind().label())
        .collect(joining("  "));
  }
}
