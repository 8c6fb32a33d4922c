package dev.varve.model.types;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Two schemas side by side, aligned by field id. */
public record SchemaDiff(List<SchemaDiff.Pair> columns) {
  /** A field in both schemas or in one, with its own changes and the fields inside it. */
  public record Pair(
      @Nullable Field before,
      @Nullable Field after,
      List<SchemaChange> changes,
      List<Pair> children) {
    /** Its changes, and those of all fields inside it. */
    public Stream<SchemaChange> allChanges() {
      return Stream.concat(changes.stream(), children.stream().flatMap(Pair::allChanges));
    }
  }

  public static SchemaDiff between(Schema before, Schema after) {
    return new SchemaDiff(
        new FieldAligner(before.keyIds(), after.keyIds())
            .align(before.columns(), after.columns(), ""));
  }

  public List<SchemaChange> changes() {
    return columns.stream().flatMap(Pair::allChanges).toList();
  }

  /** "1 added · 2 renamed", or empty if the schemas are the same. */
  public String tally() {
    return changes().stream()
        .collect(groupingBy(SchemaChange::kind, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(entry -> entry.getValue() + " " + entry.getKey().label())
        .collect(joining(" · "));
  }
}
