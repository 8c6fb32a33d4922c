package dev.varve.model.ops.find;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.SharedType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How many rows repeat a value that an earlier row has. Nulls repeat nothing. */
final class Duplicates implements Measure {
  private static final List<Field> VALUE = List.of(Field.of(0, "v", DataType.Simple.STRING));

  private final Field followed;
  private final Engine engine;
  private final Map<List<Object>, Integer> loaded = new HashMap<>();
  private int streams;

  Duplicates(Field followed, Progress progress) {
    this.followed = followed;
    this.engine = Engine.start(Times.UTC, progress);
  }

  @Override
  public Reading read(Version version, Progress progress) {
    Field column = version.schema().find(followed.id()).orElse(null);
    if (column == null) {
      return Reading.missing("no column " + followed.name());
    }
    engine.execute("CREATE TABLE IF NOT EXISTS seen (split INT, v VARCHAR)");
    String splits =
        version.splits().stream()
            .map(
                split ->
                    loaded
                        .computeIfAbsent(
                            List.of(split.identity(), column.type()),
                            unused -> load(split, column, progress))
                        .toString())
            .collect(joining(","));
    return Reading.of(
        Long.valueOf(
            engine.scalar(
                "SELECT count(v) - count(DISTINCT v) FROM seen JOIN (SELECT unnest(["
                    + splits
                    + "]::INT[]) AS split) USING (split)")),
        false);
  }

  @Override
  public void close() {
    engine.close();
  }

  private int load(Split split, Field column, Progress progress) {
    SharedType type = new SharedType(column.type(), column.type());
    int number = streams++;
    engine.register(
        "rows" + number,
        VALUE,
        Scans.open(List.of(split), List.of(column), 0, progress)
            .map(
                row ->
                    Arrays.asList(row.get(0) == null ? null : type.canonical(row.get(0), false))));
    try {
      engine.execute("INSERT INTO seen SELECT " + number + ", v FROM rows" + number);
    } finally {
      engine.releaseInputs();
    }
    return number;
  }
}
