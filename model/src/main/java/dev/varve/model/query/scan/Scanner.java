package dev.varve.model.query.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitSource;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.duckdb.RowOrder;
import dev.varve.model.storage.Store;
import dev.varve.model.types.Field;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one way to rows. For each split it chooses between DuckDB, which reads a Parquet file itself,
 * and the format's reader. It gives rows in order, or binds a name to them in a query.
 */
public final class Scanner {
  private static final Logger LOG = LoggerFactory.getLogger(Scanner.class);
  private static final int MOST_FILES_BLAMED = 3;

  /** DuckDB goes through its list of folders for every file that it opens. */
  private static final int MOST_FOLDERS = 32;

  private final Engine engine;
  private final Predicate<Path> unsuitable;
  private final Progress progress;
  private final List<Scan> scans = new ArrayList<>();
  private final RowMeter meter;
  private boolean engineIsTaken;

  private Scanner(Engine engine, Predicate<Path> unsuitable, Progress progress) {
    this.engine = engine;
    this.unsuitable = unsuitable;
    this.progress = progress;
    this.meter = new RowMeter(engine, progress);
  }

  /** The rows after the first {@code skip}, read as they are wanted. */
  public static RowCursor rows(
      List<? extends Split> splits, List<Field> columns, long skip, Progress progress) {
    return Scans.open(PagedSplit.all(splits), columns, skip, progress);
  }

  public static long count(List<? extends Split> splits, Progress progress) {
    EqualityDeletes.resolve(
        splits.stream().filter(split -> !split.estimate().exact()).toList(), progress);
    return Scans.count(splits, progress);
  }

  /** A split whose rows are worked out from some columns of another's, one for one. */
  public static Split mapped(
      Split split,
      List<Field> columns,
      UnaryOperator<List<@Nullable Object>> change,
      Progress progress) {
    return Split.of(
        split.estimate().value(),
        (unused, skip) -> new PagedSplit(split).open(columns, skip, progress).map(change));
  }

  /** Whether reading them a second time is cheap, as far as metadata tells. */
  public static boolean areMostlyParquet(List<? extends Split> splits) {
    List<? extends Split> others =
        splits.stream()
            .filter(split -> !(ParquetRead.sourceOf(split) instanceof SplitSource.Parquet))
            .toList();
    return Scans.estimate(others).value() * 10 <= Scans.estimate(splits).value();
  }

  /** The sandbox for work on these splits, whose files are the only ones that it can reach. */
  public static Sandbox over(List<? extends Split> splits, Progress progress) {
    Set<Path> folders =
        splits.stream()
            .flatMap(
                split ->
                    ParquetRead.sourceOf(split) instanceof SplitSource.Parquet file
                        ? Stream.of(Store.of(file.path()).localFolder(file.path()))
                        : Stream.empty())
            .collect(toSet());
    while (folders.size() > MOST_FOLDERS
        && folders.stream().allMatch(folder -> folder.getNameCount() > 1)) {
      folders = folders.stream().map(folder -> requireNonNull(folder.getParent())).collect(toSet());
    }
    // DuckDB checks a pattern, and then each file that it matches.
    return new Sandbox(
        folders.stream()
            .flatMap(folder -> Stream.of(folder, Path.of(ParquetRead.escaped(folder))))
            .distinct()
            .toList(),
        Times.UTC,
        RowOrder.ANY,
        progress);
  }

  /** How the engine for some work is set up. */
  public record Sandbox(List<Path> folders, ZoneId zone, RowOrder order, Progress progress) {
    /**
     * @param other the zone of time literals that name none
     */
    public Sandbox in(ZoneId other) {
      return new Sandbox(folders, other, order, progress);
    }

    public Sandbox keeping(RowOrder other) {
      return new Sandbox(folders, zone, other, progress);
    }

    public Sandbox writingIn(Path folder) {
      return new Sandbox(
          Stream.concat(folders.stream(), Stream.of(folder)).toList(), zone, order, progress);
    }

    /**
     * The work must be safe to repeat. If DuckDB fails on a file, it is done again with the
     * format's reader, which gives the rows or names the damage.
     */
    public <T> T run(Function<Scanner, T> work) {
      Set<Path> blamed = new HashSet<>();
      Predicate<Path> unsuitable = blamed::contains;
      while (true) {
        Scanner scanner =
            new Scanner(
                Engine.start(zone, folders.stream(), order, progress), unsuitable, progress);
        try {
          T result = work.apply(scanner);
          scanner.meter.complete();
          return result;
        } catch (VarveException e) {
          scanner.engineIsTaken = false;
          QueryException failure = scanner.ofTheFiles(e).orElseThrow(() -> e);
          LOG.warn("DuckDB cannot run a query on the files themselves", e);
          Optional<Path> named =
              scanner.scans.stream()
                  .flatMap(scan -> scan.fileNamedIn(failure.problem()).stream())
                  .findFirst();
          if (named.isEmpty() || blamed.size() == MOST_FILES_BLAMED || !blamed.add(named.get())) {
            unsuitable = file -> true;
          }
        } catch (RuntimeException | OutOfMemoryError e) {
          scanner.engineIsTaken = false;
          throw e;
        } finally {
          scanner.end();
        }
      }
    }
  }

  public Engine engine() {
    return engine;
  }

  /** For a result that stays in the engine, and closes it in the end. */
  public Engine takeEngine() {
    engineIsTaken = true;
    return engine;
  }

  /**
   * Makes a view of the splits' rows, which lasts while the work does.
   *
   * @param names what the request's columns are called in it
   */
  public Scan bind(
      String view, List<? extends Split> splits, ScanRequest request, List<String> names) {
    EqualityDeletes.resolve(splits, progress);
    Scan scan = new Scan(engine, scans.size(), splits, request, progress);
    scans.add(scan);
    scan.bind(view, names, unsuitable);
    meter.expect(scan.rowsInFiles());
    return scan;
  }

  /** A condition is also tried on deleted rows, and can fail on a value that only they have. */
  private Optional<QueryException> ofTheFiles(VarveException failure) {
    return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
        .filter(QueryException.class::isInstance)
        .map(QueryException.class::cast)
        .findFirst()
        .filter(
            found ->
                !found.isOfTheStatement()
                    && scans.stream()
                        .anyMatch(found.isOfAValue() ? Scan::skipsRows : Scan::readsFiles));
  }

  private void end() {
    meter.close();
    if (engineIsTaken) {
      engine.releaseInputs();
    } else {
      engine.close();
    }
    scans.forEach(Scan::release);
  }
}
