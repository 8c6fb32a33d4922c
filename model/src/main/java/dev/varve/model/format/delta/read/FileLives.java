package dev.varve.model.format.delta.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitGroup;
import dev.varve.model.format.delta.metadata.Commit;
import dev.varve.model.format.delta.metadata.DeltaFeatures;
import dev.varve.model.format.delta.metadata.DeltaLog;
import dev.varve.model.format.delta.metadata.KernelSchemas;
import dev.varve.model.format.delta.metadata.LiveFile;
import dev.varve.model.format.delta.metadata.PhysicalColumns;
import dev.varve.model.types.Schema;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * In which versions each file is live, as the replay of the log found. It lets a page be read
 * without Kernel rebuilding the whole version, which is still what every write and diff rests on.
 */
final class FileLives {
  private static final int MOST_COMMITS_CACHED = 64;
  private static final int MOST_SPLITS_CACHED = 4096;

  /** A seek passes over so many files at once. */
  private static final int RUN = 512;

  private final DeltaLog log;
  private final List<Life> lives = new ArrayList<>();
  private final Map<String, Life> open = new HashMap<>();
  private final NavigableMap<Long, Layout> layouts = new TreeMap<>();
  private final Cache<Long, Map<String, JsonNode>> adds =
      Caffeine.newBuilder()
          .maximumSize(MOST_COMMITS_CACHED)
          .softValues()
          .executor(Runnable::run)
          .build();
  private final Cache<List<Object>, DeltaSplit> splits =
      Caffeine.newBuilder().maximumSize(MOST_SPLITS_CACHED).executor(Runnable::run).build();
  private boolean sorted;

  FileLives(DeltaLog log) {
    this.log = log;
  }

  /**
   * Ends the life of any file of this path, and begins one if {@code size} is given.
   *
   * @param known the file's entry, where that is in a checkpoint and not in this version's commit
   */
  void put(long version, String path, Commit.@Nullable FileSize size, @Nullable LiveFile known) {
    Life life = size == null ? null : new Life(version, path, size, known);
    Optional.ofNullable(life == null ? open.remove(path) : open.put(path, life))
        .ifPresent(old -> old.until = version);
    Optional.ofNullable(life).ifPresent(lives::add);
  }

  void layOut(long version, JsonNode metadata, JsonNode protocol, Schema schema) {
    layouts.put(version, new Layout(metadata, protocol, schema));
  }

  /**
   * In the order of the version's splits. Only for a version all of whose files state their rows.
   */
  synchronized List<Split> parts(long version) {
    if (!sorted) {
      lives.sort(
          Comparator.comparingLong((Life life) -> life.modified).thenComparing(life -> life.path));
      sorted = true;
    }
    PhysicalColumns columns = requireNonNull(layouts.floorEntry(version)).getValue().columns();
    List<Split> parts = new ArrayList<>();
    long files = 0;
    for (int start = 0; start < lives.size(); start += RUN) {
      List<Life> run = lives.subList(start, Math.min(lives.size(), start + RUN));
      long rows = 0;
      for (Life life : run) {
        if (life.isIn(version)) {
          rows += life.rows;
          files++;
        }
      }
      parts.add(
          SplitGroup.of(
              rows,
              reader ->
                  run.stream()
                      .filter(life -> life.isIn(version))
                      .map(
                          life -> SplitGroup.of(life.rows, unused -> List.of(split(life, columns))))
                      .toList()));
    }
    log.requireFileCount(version, files);
    return parts;
  }

  /** For each of these versions that ended no file's life, the splits that it added. */
  synchronized Map<Long, List<FileSplit>> appends(Set<Long> versions, Progress progress) {
    Set<Long> others = new HashSet<>(layouts.keySet());
    lives.forEach(life -> others.add(life.until));
    Map<Long, List<Life>> added = lives.stream().collect(groupingBy(life -> life.from));
    Map<Long, List<FileSplit>> appends = new HashMap<>();
    for (long version : versions) {
      progress.check();
      if (!others.contains(version)) {
        PhysicalColumns columns = requireNonNull(layouts.floorEntry(version)).getValue().columns();
        appends.put(
            version,
            added.getOrDefault(version, List.of()).stream()
                .<FileSplit>map(life -> split(life, columns))
                .toList());
      }
    }
    return appends;
  }

  private DeltaSplit split(Life life, PhysicalColumns columns) {
    return splits.get(
        List.of(life, columns),
        unused -> new DeltaSplit(log, life.known != null ? life.known : entry(life), columns));
  }

  private LiveFile entry(Life life) {
    JsonNode add =
        adds.get(life.from, version -> Commit.addsIn(log.commitFile(version))).get(life.path);
    if (add == null) {
      throw new VarveException(
          log.commitFile(life.from) + " has changed since the table was opened.",
          "Open the table again.");
    }
    return LiveFile.of(JsonUtils.rowFromJson(add.toString(), AddFile.FULL_SCHEMA));
  }

  private static final class Life {
    final long from;
    final String path;
    final long rows;
    final long modified;
    final @Nullable LiveFile known;
    long until = Long.MAX_VALUE;

    Life(long from, String path, Commit.FileSize size, @Nullable LiveFile known) {
      this.from = from;
      this.path = path;
      this.rows = size.rows();
      this.modified = size.modified();
      this.known = known;
    }

    boolean isIn(long version) {
      return from <= version && version < until;
    }
  }

  private static final class Layout {
    private final JsonNode metadata;
    private final JsonNode protocol;
    private final Schema schema;
    private @Nullable PhysicalColumns columns;

    Layout(JsonNode metadata, JsonNode protocol, Schema schema) {
      this.metadata = metadata;
      this.protocol = protocol;
      this.schema = schema;
    }

    PhysicalColumns columns() {
      if (columns == null) {
        DeltaFeatures.requireReadable(protocol);
        try {
          Metadata parsed =
              Metadata.fromRow(JsonUtils.rowFromJson(metadata.toString(), Metadata.FULL_SCHEMA));
          columns = new PhysicalColumns(KernelSchemas.simplified(parsed).orElse(parsed), schema);
        } catch (RuntimeException e) {
          throw VarveException.explain(
              e,
              "Cannot read this version's schema",
              "It is damaged, or has a type that Varve cannot read.");
        }
      }
      return columns;
    }
  }
}
