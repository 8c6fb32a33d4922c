package dev.varve.model.query.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Deletes;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitSource;
import dev.varve.model.net.RemoteException;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns equality deletes into positions, with one join for all the files that they apply to. */
final class EqualityDeletes {
  private static final Logger LOG = LoggerFactory.getLogger(EqualityDeletes.class);

  private static final List<Field> APPLYING =
      List.of(Field.of(0, "split", DataType.Simple.INT), Field.of(1, "file", DataType.Simple.INT));

  /** A data file before any deletes. */
  private record Undeleted(SplitSource.Parquet file) implements Split {
    @Override
    public Count estimate() {
      return Count.exactly(file.records());
    }

    @Override
    public long count(Progress progress) {
      return file.records();
    }

    @Override
    public SplitSource source() {
      return new SplitSource.Parquet(file.path(), file.records(), Deletes.NONE, file.columns());
    }

    @Override
    public RowCursor open(List<Field> columns, long skip, Progress progress) {
      throw new VarveException("DuckDB cannot read " + file.path(), "");
    }
  }

  private EqualityDeletes() {}

  /** What stays unresolved is left to the format's reader. */
  static void resolve(List<? extends Split> splits, Progress progress) {
    IdentityHashMap<SplitSource.Parquet, List<Deletes.Equality>> pending = new IdentityHashMap<>();
    for (Split split : splits) {
      if (ParquetRead.sourceOf(split) instanceof SplitSource.Parquet file) {
        List<Deletes.Equality> deletes = file.deletes().unresolved();
        if (!deletes.isEmpty()
            && deletes.stream()
                .allMatch(
                    some ->
                        ParquetRead.of(new Undeleted(file), some.key(), progress).isPresent())) {
          pending.put(file, deletes);
        }
      }
    }
    Map<List<Field>, Map<SplitSource.Parquet, List<Split>>> byKey = new HashMap<>();
    pending.forEach(
        (file, deletes) ->
            deletes.forEach(
                some ->
                    byKey
                        .computeIfAbsent(some.key(), unused -> new IdentityHashMap<>())
                        .put(file, some.files())));
    IdentityHashMap<SplitSource.Parquet, RoaringBitmap> matched = new IdentityHashMap<>();
    pending.keySet().forEach(file -> matched.put(file, new RoaringBitmap()));
    try {
      byKey.forEach((key, files) -> match(key, files, matched, progress));
      matched.forEach((file, positions) -> file.deletes().resolve(positions, progress));
    } catch (VarveException e) {
      RemoteException.rethrowIfBehind(e);
      LOG.warn("DuckDB cannot apply equality deletes, so their format's reader does", e);
    }
  }

  private static void match(
      List<Field> key,
      Map<SplitSource.Parquet, List<Split>> deletesByFile,
      IdentityHashMap<SplitSource.Parquet, RoaringBitmap> matched,
      Progress progress) {
    List<Undeleted> data = new ArrayList<>();
    List<Split> deletes = new ArrayList<>();
    IdentityHashMap<Split, Integer> numbers = new IdentityHashMap<>();
    List<RoaringBitmap> applying = new ArrayList<>();
    deletesByFile.forEach(
        (file, own) -> {
          data.add(new Undeleted(file));
          applying.add(
              RoaringBitmap.bitmapOf(
                  own.stream()
                      .mapToInt(
                          keys ->
                              numbers.computeIfAbsent(
                                  keys,
                                  unused -> {
                                    deletes.add(keys);
                                    return deletes.size() - 1;
                                  }))
                      .toArray()));
        });
    List<String> names = IntStream.range(0, key.size()).mapToObj(i -> "k" + i).toList();
    ScanRequest request = ScanRequest.of(key).withRowIds();
    Scanner.over(Stream.concat(data.stream(), deletes.stream()).toList(), progress)
        .run(
            scanner -> {
              Scan rows = scanner.bind("data", data, request, names);
              scanner.bind("deletes", deletes, request, names);
              // As a table they have a known size, and so are the side that is hashed.
              scanner
                  .engine()
                  .execute(
                      "CREATE TABLE keys AS SELECT "
                          + Scan.SPLIT
                          + " AS file, "
                          + String.join(", ", names)
                          + " FROM deletes");
              boolean hasNull =
                  !scanner
                      .engine()
                      .scalar(
                          "SELECT count(*) FROM keys WHERE "
                              + names.stream()
                                  .map(name -> name + " IS NULL")
                                  .collect(joining(" OR ")))
                      .equals("0");
              scanner
                  .engine()
                  .register(
                      "applying",
                      APPLYING,
                      RowCursor.of(
                          () ->
                              IntStream.range(0, data.size())
                                  .boxed()
                                  .flatMap(
                                      split ->
                                          applying.get(split).stream()
                                              .mapToObj(
                                                  file -> List.<@Nullable Object>of(split, file)))
                                  .iterator()));
              scanner
                  .engine()
                  .execute(
                      "CREATE TABLE matches AS SELECT "
                          + Scan.ROW_ID
                          + ", file FROM data JOIN keys ON "
                          + names.stream()
                              .map(
                                  name ->
                                      "data."
                                          + name
                                          + (hasNull ? " IS NOT DISTINCT FROM " : " = ")
                                          + "keys."
                                          + name)
                              .collect(joining(" AND ")));
              return rows.rows(
                  "SELECT "
                      + Scan.ROW_ID
                      + " FROM matches SEMI JOIN applying ON split = "
                      + Scan.SPLIT
                      + " AND matches.file = applying.file");
            })
        .forEach(
            (split, positions) ->
                requireNonNull(matched.get(data.get(split).file())).or(positions));
  }
}
