package dev.varve.model.format.paimon.write;

import dev.varve.model.VarveException;
import dev.varve.model.api.write.Check;
import dev.varve.model.format.paimon.metadata.Branch;
import dev.varve.model.format.paimon.metadata.NewPaimonFiles;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.SchemaValidation;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataField;

/**
 * Makes an old schema's columns current again. The table's settings stay, and so does its highest
 * field id.
 */
record SchemaRestore(Branch branch, TableSchema old) {

  /** Options under which the target's files would be read or extended differently. */
  private static final List<String> LAYOUT =
      List.of(
          "bucket",
          "bucket-key",
          "bucket-function.type",
          "merge-engine",
          "sequence.field",
          "sequence.field.sort-order",
          "ignore-delete",
          "deletion-vectors.enabled",
          "deletion-vectors.bitmap64",
          "row-tracking.enabled",
          "data-evolution.enabled",
          "partition.default-name",
          "partition.legacy-name",
          "data-file.path-directory",
          "index-file-in-data-file-dir",
          "manifest.format");

  boolean isNeeded() {
    TableSchema latest = branch.latestSchema();
    return !next().fields().equals(latest.fields()) || !next().options().equals(latest.options());
  }

  List<Check> refusals() {
    TableSchema latest = branch.latestSchema();
    List<String> changed =
        new ArrayList<>(LAYOUT.stream().filter(option -> !options().meansTheSame(option)).toList());
    changedOptions()
        .filter(ColumnOptions::bearsOnRows)
        .filter(this::isOfLastingColumn)
        .forEach(changed::add);
    if (!idsOf(old.primaryKeysFields()).equals(idsOf(latest.primaryKeysFields()))
        || !old.partitionKeys().equals(latest.partitionKeys())) {
      changed.add("the primary or partition key");
    }
    if (!changed.isEmpty()) {
      return List.of(
          new Check.Refusal(
              "The table's layout has changed since that snapshot ("
                  + String.join(", ", changed)
                  + "), so its files would not fit the table as it is now.",
              "Choose a snapshot from after that change."));
    }
    try {
      if (isNeeded()) {
        SchemaValidation.validateTableSchema(next());
      }
      return List.of();
    } catch (RuntimeException e) {
      return List.of(
          new Check.Refusal(
              VarveException.explain(
                      e, "The target's columns do not fit the table's present options", "")
                  .problem(),
              "Have the table's owner change that option, or choose a later snapshot."));
    }
  }

  /** The options that go back with the columns that they name. */
  Stream<String> changedOptions() {
    return options().changed();
  }

  private ColumnOptions options() {
    return new ColumnOptions(branch.latestSchema(), old);
  }

  /**
   * Someone chose that change, and it alters how rows merge. A sequence group only lists columns.
   */
  private boolean isOfLastingColumn(String option) {
    String column =
        option.substring(
            ColumnOptions.PER_COLUMN.length(),
            Math.max(ColumnOptions.PER_COLUMN.length(), option.lastIndexOf('.')));
    return !option.endsWith(".sequence-group")
        && (column.isEmpty()
            || (old.fieldNames().contains(column)
                && branch.latestSchema().fieldNames().contains(column)));
  }

  void write(PaimonFolder folder) throws Exception {
    if (isNeeded()
        && !new SchemaManager(new NewPaimonFiles(folder.relocation()), folder.root(), branch.name())
            .commit(next())) {
      throw new VarveException(
          "Someone else changed the schema at the same moment.",
          "Roll back to the new snapshot to restore its schema.");
    }
  }

  private TableSchema next() {
    TableSchema latest = branch.latestSchema();
    return new TableSchema(
        latest.version(),
        latest.id() + 1,
        old.fields(),
        latest.highestFieldId(),
        old.partitionKeys(),
        old.primaryKeys(),
        options().restored(),
        latest.comment(),
        System.currentTimeMillis());
  }

  private static List<Integer> idsOf(List<DataField> fields) {
    return fields.stream().map(DataField::id).toList();
  }
}
