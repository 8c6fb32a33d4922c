package dev.varve.model.format.delta.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Contents;
import dev.varve.model.api.table.Partitioning;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.format.delta.metadata.DeltaLog;
import dev.varve.model.format.delta.metadata.KernelFiles;
import dev.varve.model.format.delta.metadata.LiveFile;
import dev.varve.model.format.delta.metadata.PhysicalColumns;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.util.VectorUtils;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one version, as Kernel lists them. */
public final class DeltaContents implements Contents {
  private final DeltaLog log;
  private final long version;
  private final Schema schema;
  private final @Nullable FileLives lives;
  private @Nullable Snapshot snapshot;
  private @Nullable List<LiveFile> files;
  private @Nullable List<FileSplit> splits;

  /**
   * @param lives null where the log does not give each file's rows
   */
  DeltaContents(DeltaLog log, long version, Schema schema, @Nullable FileLives lives) {
    this.lives = lives;
    this.log = log;
    this.version = version;
    this.schema = schema;
  }

  /** Other files under this version's columns. */
  public DeltaContents with(List<LiveFile> otherFiles) {
    DeltaContents other = new DeltaContents(log, version, schema, null);
    other.snapshot = snapshot();
    other.files = otherFiles;
    return other;
  }

  /**
   * This version's files under a later one's columns, unless the table was laid out anew in
   * between.
   */
  DeltaContents under(DeltaContents later) {
    if (!partitioning().identity().equals(later.partitioning().identity())
        || !SharedColumn.between(schema, later.schema).stream()
            .allMatch(column -> column.type().isWidening())) {
      throw new VarveException(
          "The table's partitioning or a column's type was replaced after version "
              + version
              + ", so its rows do not fit the table as it is now.",
          "Roll back instead, which restores those too.");
    }
    return later.with(liveFiles());
  }

  public synchronized Snapshot snapshot() {
    if (snapshot == null) {
      snapshot = log.snapshot(version);
    }
    return snapshot;
  }

  public synchronized List<LiveFile> liveFiles() {
    if (files == null) {
      files = log.liveFiles(snapshot());
    }
    return files;
  }

  @Override
  public synchronized List<FileSplit> splits() {
    if (splits == null) {
      PhysicalColumns columns = new PhysicalColumns(snapshot().getMetadata(), schema);
      splits =
          liveFiles().stream().<FileSplit>map(file -> new DeltaSplit(log, file, columns)).toList();
    }
    return splits;
  }

  @Override
  public List<? extends Split> parts() {
    return lives == null ? splits() : lives.parts(version);
  }

  @Override
  public List<TableFile> files() {
    List<TableFile> all = new ArrayList<>();
    for (LiveFile file : liveFiles()) {
      String partition =
          VectorUtils.<String, String>toJavaMap(file.add().getPartitionValues()).values().stream()
              .map(String::valueOf)
              .collect(joining("/"));
      all.add(
          new TableFile(
              log.relocation().display(log.address(file.path())),
              "data",
              "parquet",
              partition,
              file.records(),
              file.add().getSize()));
      vectorAddress(file)
          .ifPresent(
              address ->
                  all.add(
                      new TableFile(
                          log.relocation().display(address),
                          "deletion vector",
                          "bin",
                          partition,
                          file.deleted(),
                          requireNonNull(file.vector()).getSizeInBytes())));
    }
    return all;
  }

  @Override
  public Partitioning partitioning() {
    return Partitioning.by(
        snapshot().getPartitionColumnNames().stream().map(schema::column).toList());
  }

  @Override
  public Optional<Path> locate(TableFile file) {
    return log.relocation().displayed(file.path());
  }

  @Override
  public List<Path> neededFiles() {
    return liveFiles().stream()
        .flatMap(
            file ->
                Stream.concat(Stream.of(log.address(file.path())), vectorAddress(file).stream()))
        .map(log.relocation()::resolve)
        .toList();
  }

  static Optional<String> vectorAddress(LiveFile file) {
    return Optional.ofNullable(file.vector())
        .filter(vector -> vector.isOnDisk())
        .map(vector -> vector.getAbsolutePath(KernelFiles.ROOT));
  }
}
