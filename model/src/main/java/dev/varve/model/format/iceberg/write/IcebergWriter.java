package dev.varve.model.format.iceberg.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.WriteMark;
import dev.varve.model.api.write.BranchWriter;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.CommitResult;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.Fit;
import dev.varve.model.api.write.RowEdit;
import dev.varve.model.format.iceberg.metadata.TableState;
import dev.varve.model.format.iceberg.read.IcebergContents;
import dev.varve.model.format.iceberg.read.IcebergSplit;
import dev.varve.model.format.iceberg.read.Planner;
import dev.varve.model.types.DataType;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** Changes rows by copy on write, as an ordinary child of the head. It brings no file back. */
public record IcebergWriter(ReadableTable table, TableState state, String branch)
    implements BranchWriter {
  private static final int ROW_LINEAGE_VERSION = 3;

  @Override
  public List<Check> checks(RowEdit edit, Set<Consent> consents) {
    List<Check> checks = new ArrayList<>(IcebergRefusals.ofTable(state, consents));
    edit.refusalOfTypes(type -> type.is(DataType.Kind.BINARY) && type.name().startsWith("geo"))
        .ifPresent(checks::add);
    if (!edit.removed().isEmpty()) {
      unreadableStatistics().ifPresent(checks::add);
    }
    if (edit.splitsFiles() && state.metadata().formatVersion() >= ROW_LINEAGE_VERSION) {
      checks.add(
          new Check.Warning(
              "Rows that share a file with a removed row are written again, and get new row ids."));
    }
    return checks;
  }

  @Override
  public Object fit(DataType type, Object value) {
    if (type.is(DataType.Kind.UUID)) {
      String uuid = UUID.fromString((String) value).toString();
      return Fit.require(uuid.equalsIgnoreCase((String) value), uuid);
    }
    return value instanceof byte[] bytes
        ? Fit.require(bytes.length == Fit.size(type).orElse(bytes.length), value)
        : Fit.require(!type.is(DataType.Kind.UNKNOWN), value);
  }

  @Override
  public String undoWindow(ZoneId zone) {
    return "Undo works until the next commit, and until maintenance expires the current snapshot.";
  }

  @Override
  public boolean canKeep() {
    return true;
  }

  @Override
  public CommitResult commit(
      RowEdit edit, WriteMark mark, CommitOptions options, Progress progress) {
    Snapshot head = headOf(state.metadata());
    IcebergCommit commit = new IcebergCommit(state, Stream.ofNullable(head));
    return commit.attempt(
        () -> {
          TableMetadata updated = apply(commit, edit, progress);
          Snapshot written = requireNonNull(headOf(updated));
          edit.verify(
              new IcebergContents(
                  new Planner(state.withDraft(updated), updated.schema()), written, true),
              progress);
          commit.publish(
              commit.keeping(updated, head, options), mark.toSummary(written.snapshotId()));
          return CommitResult.of(
              table,
              SnapshotId.of(written.snapshotId()),
              commit.keepTag(head, options),
              edit.removed().isEmpty()
                  ? List.of()
                  : List.of(
                      "Spark streaming stops at a commit that removes rows, unless it is told to"
                          + " skip those."));
        });
  }

  private TableMetadata apply(IcebergCommit commit, RowEdit edit, Progress progress)
      throws IOException {
    // Deleting a file deletes it as often as it was committed.
    Set<List<String>> touched = edit.touched().stream().map(FileSplit::dataFiles).collect(toSet());
    List<FileSplit> dropped =
        edit.head().splits().stream().filter(split -> touched.contains(split.dataFiles())).toList();
    List<DataFile> added =
        new NewDataFiles(commit)
            .write(edit.columns(), edit.replacing(dropped, progress), edit.sorter(), progress);
    BaseTable scratch = commit.scratchTable(commit.startFrom(headOf(state.metadata())));
    if (dropped.isEmpty()) {
      AppendFiles append = scratch.newFastAppend().toBranch(branch).set("engine-name", "varve");
      added.forEach(append::appendFile);
      append.commit();
    } else {
      OverwriteFiles overwrite =
          scratch.newOverwrite().toBranch(branch).set("engine-name", "varve");
      if (edit.removesAll()) {
        overwrite.overwriteByRowFilter(Expressions.alwaysTrue());
      } else {
        dropped.forEach(split -> overwrite.deleteFile(((IcebergSplit) split).file()));
      }
      added.forEach(overwrite::addFile);
      overwrite.commit();
    }
    return scratch.operations().current();
  }

  private @Nullable Snapshot headOf(TableMetadata metadata) {
    SnapshotRef ref = metadata.ref(branch);
    return ref == null ? null : metadata.snapshot(ref.snapshotId());
  }

  /**
   * Removing a file copies the other entries of its manifest, with statistics that a read passes
   * over.
   */
  private Optional<Check> unreadableStatistics() {
    for (ManifestFile manifest :
        requireNonNull(headOf(state.metadata())).dataManifests(state.io())) {
      try (ManifestReader<DataFile> entries =
          ManifestFiles.read(manifest, state.io(), state.metadata().specsById())) {
        // Opening it is enough: that is when its schema is checked.
        entries.iterator().close();
      } catch (IOException | RuntimeException e) {
        return Optional.of(
            new Check.Refusal(
                VarveException.explain(
                        e,
                        "Varve cannot remove rows here, because Iceberg's library cannot rewrite "
                            + state.relocation().display(manifest.path()),
                        "")
                    .problem(),
                "Roll back instead, or use the engine that wrote the table."));
      }
    }
    return Optional.empty();
  }
}
