package dev.varve.model.ops.find;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import dev.varve.model.types.ValueText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each snapshot of a branch did to the rows that have one key. */
public final class RowHistory {
  /**
   * @param description such as "amount: 12.50 → 1250.00"
   */
  public record Event(Snapshot snapshot, String description) {}

  private record State(Schema schema, List<List<@Nullable Object>> rows) {}

  private final Schema keySchema;
  private final List<@Nullable Object> keyValues;
  private final ZoneId zone;
  private final Progress progress;
  private final Map<Schema, SplitTotals<List<List<@Nullable Object>>>> bySchema = new HashMap<>();

  private RowHistory(
      List<Field> key, List<@Nullable Object> keyValues, ZoneId zone, Progress progress) {
    this.keySchema = new Schema(key, Set.of());
    this.keyValues = keyValues;
    this.zone = zone;
    this.progress = progress;
  }

  /**
   * Oldest first. Intermediate snapshots are passed over, and so are those without the key's
   * columns.
   */
  public static List<Event> of(
      Table table,
      String branch,
      List<Field> key,
      List<@Nullable Object> keyValues,
      ZoneId zone,
      Progress progress) {
    RowHistory history = new RowHistory(key, keyValues, zone, progress);
    List<Snapshot> snapshots = Trace.snapshotsOf(table.history(), branch);
    Map<SnapshotId, Supplier<State>> states = new HashMap<>();
    Steps.plan(
        table,
        snapshots,
        steps -> history.addStates(steps, states),
        (id, failure) ->
            states.put(
                id,
                () -> {
                  throw failure;
                }),
        progress);
    List<Event> events = new ArrayList<>();
    State last = null;
    for (Snapshot snapshot : snapshots) {
      if (snapshot.intermediate() != null
          || key.stream().anyMatch(column -> snapshot.schema().find(column.id()).isEmpty())) {
        continue;
      }
      try {
        State now = requireNonNull(states.get(snapshot.id())).get();
        history
            .describe(requireNonNullElse(last, new State(now.schema(), List.of())), now)
            .ifPresent(text -> events.add(new Event(snapshot, text)));
        last = now;
      } catch (VarveException e) {
        events.add(new Event(snapshot, "unknown. " + e.problem()));
      }
    }
    return events;
  }

  private void addStates(List<Step> steps, Map<SnapshotId, Supplier<State>> states) {
    Step.bySchema(steps)
        .forEach(
            (schema, alike) -> {
              List<Field> key =
                  keySchema.columns().stream()
                      .flatMap(column -> schema.find(column.id()).stream())
                      .toList();
              if (key.size() == keySchema.columns().size()) {
                SplitTotals<List<List<@Nullable Object>>> rows =
                    bySchema.computeIfAbsent(
                        schema,
                        unused ->
                            new SplitTotals<>(
                                List.of(),
                                (some, more) ->
                                    more.isEmpty()
                                        ? some
                                        : Stream.concat(some.stream(), more.stream()).toList()));
                rows.of(
                        alike,
                        key,
                        splits ->
                            new KeyLookup(keySchema, keyValues, progress)
                                .rowsIn(splits, schema, key))
                    .forEach(
                        (id, total) ->
                            states.put(id, () -> new State(schema, total.orElseThrow())));
              }
            });
  }

  private Optional<String> describe(State before, State after) {
    List<SharedColumn> shared = SharedColumn.between(before.schema(), after.schema());
    if (contents(shared, before, true).equals(contents(shared, after, false))) {
      return Optional.empty();
    }
    if (after.rows().isEmpty()) {
      return Optional.of("removed");
    }
    if (before.rows().size() > 1 || after.rows().size() > 1) {
      return Optional.of(
          before.rows().size() == after.rows().size()
              ? "changed, on " + Words.count(after.rows().size(), "row") + " with this key"
              : "now on "
                  + Words.count(after.rows().size(), "row")
                  + ", before on "
                  + before.rows().size());
    }
    List<@Nullable Object> row = after.rows().get(0);
    if (before.rows().isEmpty()) {
      return Optional.of(
          shared.stream()
              .map(column -> column.field().name() + " " + text(column, row, false))
              .collect(joining(", ", "added: ", "")));
    }
    List<@Nullable Object> old = before.rows().get(0);
    return Optional.of(
        shared.stream()
            .filter(column -> column.differs(old, row))
            .map(
                column ->
                    column.field().name()
                        + ": "
                        + text(column, old, true)
                        + " → "
                        + text(column, row, false))
            .collect(joining("; ")));
  }

  private static List<String> contents(List<SharedColumn> shared, State state, boolean isBefore) {
    return state.rows().stream()
        .map(row -> SharedColumn.canonical(shared, row, isBefore))
        .sorted()
        .toList();
  }

  private String text(SharedColumn column, List<?> row, boolean isBefore) {
    Object value = column.valueIn(row, isBefore);
    return value == null
        ? "null"
        : ValueText.line(isBefore ? column.type().before() : column.type().after(), value, zone);
  }
}
