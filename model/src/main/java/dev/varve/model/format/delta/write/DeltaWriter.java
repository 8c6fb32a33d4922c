package dev.varve.model.format.delta.write;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Progress;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.WriteMark;
import dev.varve.model.api.write.BranchWriter;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.CommitFile;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.CommitResult;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.FileChecks;
import dev.varve.model.api.write.Fit;
import dev.varve.model.api.write.RowEdit;
import dev.varve.model.format.delta.metadata.Commit;
import dev.varve.model.format.delta.metadata.DeltaFeatures;
import dev.varve.model.format.delta.metadata.DeltaLog;
import dev.varve.model.format.delta.metadata.LiveFile;
import dev.varve.model.format.delta.read.DeltaContents;
import dev.varve.model.format.delta.read.DeltaSplit;
import dev.varve.model.format.delta.read.DeltaVersions;
import dev.varve.model.format.delta.read.SparkValues;
import dev.varve.model.storage.NewFiles;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.rowtracking.RowTrackingMetadataDomain;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes rows by copy on write. It brings no file back, and writes no deletion vector. */
public final class DeltaWriter implements BranchWriter {
  private final DeltaVersions table;
  private final DeltaLog log;
  private final Snapshot head;
  private final DeltaContents contents;

  DeltaWriter(DeltaVersions table, DeltaLog log, Snapshot head) {
    this.table = table;
    this.log = log;
    this.head = head;
    this.contents = table.contentsOf(head);
  }

  @Override
  public List<Check> checks(RowEdit edit, Set<Consent> consents) {
    List<Check> checks =
        new ArrayList<>(DeltaFeatures.refusalsToWrite(contents.snapshot(), edit.addedRows() > 0));
    FileChecks.readOnly(log.table().resolve(DeltaLog.FOLDER))
        .or(() -> FileChecks.readOnly(log.table()))
        .ifPresent(checks::add);
    edit.refusalOfTypes(DeltaWriter::isUnwritable).ifPresent(checks::add);
    List<Field> partitions =
        contents.partitioning().terms().stream().map(head.schema()::column).toList();
    Set<String> emptied = new TreeSet<>();
    if (!partitions.isEmpty()) {
      Scans.open(edit.added(), partitions, 0, new Progress())
          .drain(
              row ->
                  IntStream.range(0, row.size())
                      .filter(i -> "".equals(row.get(i)) && partitions.get(i).nullable())
                      .forEach(i -> emptied.add(partitions.get(i).name())));
    }
    emptied.forEach(
        name ->
            checks.add(
                new Check.Refusal(
                    name + " is a partition column, where Delta reads empty text as null.",
                    "Write nullif(…, '') if null is what you mean.")));
    if (isOn("delta.appendOnly") && !edit.removed().isEmpty()) {
      checks.add(
          new Check.Refusal(
              "The table is append-only, and this would remove rows.",
              "Have its owner switch delta.appendOnly off first."));
    }
    if (isOn("delta.enableRowTracking") && edit.splitsFiles()) {
      checks.add(
          new Check.Warning(
              "Rows that share a file with a removed row are written again, and get new row ids."));
    }
    return checks;
  }

  @Override
  public Object fit(DataType type, Object value) {
    return switch (type.name().replaceFirst("\\(.*", "")) {
      case "byte" -> Fit.inBits(value, Byte.SIZE);
      case "void" -> Fit.require(false, value);
      case "short" -> Fit.inBits(value, Short.SIZE);
      case "char", "varchar" -> SparkValues.padded(type, (String) Fit.inSize(type, value));
      default -> value;
    };
  }

  @Override
  public String undoWindow(ZoneId zone) {
    return table.undoWindow();
  }

  @Override
  public boolean canKeep() {
    return false;
  }

  @Override
  public CommitResult commit(
      RowEdit edit, WriteMark mark, CommitOptions options, Progress progress) {
    table.requireUnchanged();
    NewFiles files = new NewFiles(log.relocation());
    SnapshotId written =
        CommitFile.attempt(
            files,
            () -> {
              NewParquetFiles parquet =
                  new NewParquetFiles(files, contents.snapshot(), head.schema(), edit.sorter());
              List<ObjectNode> added =
                  parquet.data(edit.replacing(edit.touched(), progress), progress);
              List<ObjectNode> changes = new ArrayList<>();
              // Without them, the feed would report the rows that only moved as deleted and
              // inserted.
              if (isOn("delta.enableChangeDataFeed") && edit.splitsFiles()) {
                changes.addAll(parquet.changes(edit.removed(), "delete", progress));
                changes.addAll(parquet.changes(edit.added(), "insert", progress));
              }
              Set<LiveFile> removed =
                  edit.touched().stream()
                      .map(split -> ((DeltaSplit) split).file())
                      .collect(toSet());
              List<LiveFile> kept =
                  edit.head().splits().stream()
                      .map(split -> ((DeltaSplit) split).file())
                      .filter(file -> !removed.contains(file))
                      .toList();
              edit.verify(
                  contents.with(
                      Stream.concat(
                              kept.stream(),
                              added.stream()
                                  .map(
                                      add ->
                                          LiveFile.of(
                                              JsonUtils.rowFromJson(
                                                  add.toString(), AddFile.FULL_SCHEMA))))
                          .toList()),
                  progress);
              files.syncAll();
              NextCommit commit = begin(edit, mark);
              assignRowIds(added, commit);
              commit.tagRowTracking(added.isEmpty() || removed.isEmpty());
              removed.forEach(commit::remove);
              added.forEach(add -> commit.add("add", add));
              changes.forEach(change -> commit.add("cdc", change));
              return commit.publish();
            });
    return CommitResult.of(
        table,
        written,
        null,
        edit.removed().isEmpty()
            ? List.of()
            : List.of(
                "Streaming readers stop at a commit that removes rows, unless they are told to skip"
                    + " those."));
  }

  private NextCommit begin(RowEdit edit, WriteMark mark) throws IOException {
    NextCommit commit =
        new NextCommit(log, contents.snapshot(), head.time(), "WRITE", mark.reason());
    commit
        .info()
        .putObject("operationParameters")
        .put("mode", edit.removed().isEmpty() ? "Append" : "Overwrite");
    mark.toSummary(commit.version()).forEach(commit.info()::put);
    return commit;
  }

  private void assignRowIds(List<ObjectNode> added, NextCommit commit) {
    if (!contents.snapshot().getProtocol().getWriterFeatures().contains("rowTracking")
        || isOn("delta.rowTrackingSuspended")) {
      return;
    }
    long highest =
        contents
            .snapshot()
            .getDomainMetadata(RowTrackingMetadataDomain.DOMAIN_NAME)
            .map(RowTrackingMetadataDomain::fromJsonConfiguration)
            .map(RowTrackingMetadataDomain::getRowIdHighWaterMark)
            .orElse(RowTrackingMetadataDomain.MISSING_ROW_ID_HIGH_WATERMARK);
    for (ObjectNode add : added) {
      add.put("baseRowId", highest + 1).put("defaultRowCommitVersion", commit.version());
      highest += Commit.recordsIn(add.path("stats").asText());
    }

    commit.add(
        "domainMetadata",
        Commit.json(new RowTrackingMetadataDomain(highest).toDomainMetadata().toRow()));
  }

  private boolean isOn(String property) {
    return DeltaFeatures.isOn(contents.snapshot(), property);
  }

  /** A void column is left out of the file. Inside another type Kernel would have to store it. */
  private static boolean isUnwritable(DataType type) {
    return (type.is(DataType.Kind.UNKNOWN) && !type.name().equals("void"))
        || type.children().stream().anyMatch(field -> field.type().is(DataType.Kind.UNKNOWN));
  }
}
