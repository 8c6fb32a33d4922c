package dev.varve.model.ops.diff;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.ops.diff.RowChange.Kind;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A row diff as a table: the kind of change, the shared columns, those that one side has alone, and
 * for each column with changes its old values and whether it changed.
 */
public final class DiffTable implements Relation {
  /** Ids of the added columns lie above any that a format gives. */
  public static final int CHANGE_ID = Integer.MAX_VALUE;

  /** The ids of the columns that go with one that has changes. */
  public record Companions(int before, int changed) {}

  private final Map<Integer, Function<RowChange, @Nullable Object>> values = new HashMap<>();
  private final Map<Integer, Companions> companions = new HashMap<>();
  private final List<Field> columns = new ArrayList<>();
  private final List<Split> splits;
  private final RowDiff diff;
  private final List<Kind> kinds;

  DiffTable(RowDiff diff, List<SharedColumn> shared, Set<Kind> kinds) {
    Schema before = diff.plan().before().schema();
    Schema after = diff.plan().after().schema();
    add(Field.of(CHANGE_ID, "change", DataType.Simple.STRING), change -> change.kind().label());
    shared.forEach(
        column ->
            add(
                Field.of(column.field().id(), column.field().name(), column.type().shown()),
                shown(column, change -> change.after() == null)));
    addOneSided(after, before, "", RowChange::after);
    addOneSided(before, after, " (dropped)", RowChange::before);
    for (SharedColumn column : diff.changesByColumn().keySet()) {
      Companions ids = new Companions(CHANGE_ID - columns.size(), CHANGE_ID - columns.size() - 1);
      Function<RowChange, @Nullable Object> old = shown(column, change -> true);
      add(
          Field.of(ids.before(), column.field().name() + " (before)", column.type().shown()),
          change -> change.kind() == Kind.CHANGED ? old.apply(change) : null);
      add(
          Field.of(ids.changed(), column.field().name() + " (changed)", DataType.Simple.BOOLEAN),
          change ->
              change.before() != null
                  && change.after() != null
                  && column.differs(change.before(), change.after()));
      companions.put(column.field().id(), ids);
    }
    this.diff = diff;
    this.kinds = kinds.stream().sorted().toList();
    this.splits =
        this.kinds.stream()
            .map(
                kind ->
                    diff.split(
                        kind,
                        (change, wanted) ->
                            wanted.stream()
                                .map(
                                    column -> requireNonNull(values.get(column.id())).apply(change))
                                .toList()))
            .toList();
  }

  @Override
  public Schema schema() {
    return new Schema(columns, Set.of());
  }

  @Override
  public List<Split> splits() {
    return splits;
  }

  public DiffPlan plan() {
    return diff.plan();
  }

  /** The changes behind some of the rows that a query over this table gives. */
  public void forEach(
      Query query, long offset, long limit, Progress progress, Consumer<RowChange> action) {
    Rows.locate(this, query, offset, limit, progress)
        .forEach(
            (split, wanted) -> {
              AtomicInteger row = new AtomicInteger();
              diff.forEach(
                  kinds.get(split),
                  progress,
                  change -> {
                    if (wanted.contains(row.getAndIncrement())) {
                      action.accept(change);
                    }
                  });
            });
  }

  /** By the id of each column that has changes. */
  public Map<Integer, Companions> companions() {
    return Collections.unmodifiableMap(companions);
  }

  private static Function<RowChange, @Nullable Object> shown(
      SharedColumn column, Predicate<RowChange> takesBefore) {
    DataType type = column.type().shown();
    return change -> {
      boolean isBefore = takesBefore.test(change);
      return column
          .type()
          .toShown(
              column.valueIn(requireNonNull(isBefore ? change.before() : change.after()), isBefore),
              isBefore,
              type);
    };
  }

  private void addOneSided(
      Schema own,
      Schema other,
      String suffix,
      Function<RowChange, @Nullable List<@Nullable Object>> side) {
    Set<Integer> others = other.columns().stream().map(Field::id).collect(toSet());
    for (Field column : own.columns()) {
      if (!others.contains(column.id())) {
        int index = own.columns().indexOf(column);
        add(
            Field.of(column.id(), column.name() + suffix, column.type()),
            change ->
                Optional.ofNullable(side.apply(change)).map(row -> row.get(index)).orElse(null));
      }
    }
  }

  private void add(Field column, Function<RowChange, @Nullable Object> value) {
    columns.add(column);
    values.put(column.id(), value);
  }
}
