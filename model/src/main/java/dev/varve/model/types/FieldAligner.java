package dev.varve.model.types;

import static java.util.stream.Collectors.toSet;

import dev.varve.model.types.SchemaChange.Kind;
import dev.varve.model.types.SchemaDiff.Pair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Pairs the fields of two schemas by id, level by level, and names what differs. */
final class FieldAligner {
  private final Set<Integer> keysBefore;
  private final Set<Integer> keysAfter;

  FieldAligner(Set<Integer> keysBefore, Set<Integer> keysAfter) {
    this.keysBefore = keysBefore;
    this.keysAfter = keysAfter;
  }

  /** In the later order, with each dropped field behind the neighbour that it had. */
  List<Pair> align(List<Field> before, List<Field> after, String prefix) {
    Map<Integer, Integer> oldPositions = new HashMap<>();
    before.forEach(field -> oldPositions.put(field.id(), oldPositions.size()));
    Set<Integer> kept = after.stream().map(Field::id).collect(toSet());
    Set<Integer> unmoved =
        longestAscending(
            after.stream()
                .map(field -> oldPositions.get(field.id()))
                .filter(Objects::nonNull)
                .toList());

    List<Pair> pairs = new ArrayList<>(droppedFrom(0, before, kept, prefix));
    for (int position = 0; position < after.size(); position++) {
      Field field = after.get(position);
      String path = prefix + field.name();
      Integer oldPosition = oldPositions.get(field.id());
      if (oldPosition == null) {
        pairs.add(
            new Pair(
                null,
                field,
                List.of(new SchemaChange(Kind.ADDED, path, null, field.type().name())),
                oneSided(field, false)));
        continue;
      }
      Field old = before.get(oldPosition);
      List<SchemaChange> changes = differences(old, field, prefix);
      if (!unmoved.contains(oldPosition)) {
        changes.add(
            new SchemaChange(
                Kind.MOVED, path, String.valueOf(oldPosition + 1), String.valueOf(position + 1)));
      }
      pairs.add(
          new Pair(
              old,
              field,
              changes,
              align(old.type().children(), field.type().children(), path + ".")));
      pairs.addAll(droppedFrom(oldPosition + 1, before, kept, prefix));
    }
    return pairs;
  }

  private List<SchemaChange> differences(Field old, Field field, String prefix) {
    String path = prefix + field.name();
    boolean sameNesting =
        old.type().getClass() == field.type().getClass() && !field.type().children().isEmpty();
    List<SchemaChange> candidates = new ArrayList<>();
    candidates.add(new SchemaChange(Kind.RENAMED, path, old.name(), field.name()));
    if (!sameNesting) {
      candidates.add(new SchemaChange(Kind.RETYPED, path, old.type().name(), field.type().name()));
    }
    candidates.add(new SchemaChange(Kind.NULLABILITY, path, nullability(old), nullability(field)));
    candidates.add(
        Objects.equals(old.writeDefault(), field.writeDefault())
            ? new SchemaChange(Kind.DEFAULT, path, old.initialDefault(), field.initialDefault())
            : new SchemaChange(Kind.DEFAULT, path, old.writeDefault(), field.writeDefault()));
    candidates.add(new SchemaChange(Kind.COMMENT, path, old.comment(), field.comment()));
    candidates.add(
        new SchemaChange(Kind.KEY, path, keyRole(keysBefore, old), keyRole(keysAfter, field)));
    candidates.removeIf(change -> Objects.equals(change.from(), change.to()));
    return candidates;
  }

  private static List<Pair> droppedFrom(
      int start, List<Field> before, Set<Integer> kept, String prefix) {
    return before.subList(start, before.size()).stream()
        .takeWhile(field -> !kept.contains(field.id()))
        .map(
            field ->
                new Pair(
                    field,
                    null,
                    List.of(
                        new SchemaChange(
                            Kind.DROPPED, prefix + field.name(), field.type().name(), null)),
                    oneSided(field, true)))
        .toList();
  }

  /** The insides of an added or dropped field, which are no changes of their own. */
  private static List<Pair> oneSided(Field parent, boolean isBefore) {
    return parent.type().children().stream()
        .map(
            field ->
                new Pair(
                    isBefore ? field : null,
                    isBefore ? null : field,
                    List.of(),
                    oneSided(field, isBefore)))
        .toList();
  }

  /** The most fields that kept their order, so that moving one column reports one move. */
  private static Set<Integer> longestAscending(List<Integer> positions) {
    int[] length = new int[positions.size()];
    int[] previous = new int[positions.size()];
    int best = -1;
    for (int i = 0; i < positions.size(); i++) {
      previous[i] = -1;
      for (int j = 0; j < i; j++) {
        if (positions.get(j) < positions.get(i) && length[j] >= length[i]) {
          length[i] = length[j] + 1;
          previous[i] = j;
        }
      }
      best = best < 0 || length[i] >= length[best] ? i : best;
    }
    Set<Integer> run = new HashSet<>();
    for (int i = best; i >= 0; i = previous[i]) {
      run.add(positions.get(i));
    }
    return run;
  }

  private static String nullability(Field field) {
    return field.nullable() ? "optional" : "required";
  }

  private static String keyRole(Set<Integer> keys, Field field) {
    return keys.contains(field.id()) ? "part of the key" : "no part of the key";
  }
}
