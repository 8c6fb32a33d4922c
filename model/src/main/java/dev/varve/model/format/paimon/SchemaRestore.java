package dev.varve.model.format.paimon;

import dev.varve.model.VarveException;
import dev.varve.model.commit.Check;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.SchemaValidation;
import org.apache.paimon.schema.TableSchema;

/**
 * Makes an old schema's columns current again. The table's settings stay, and so does its highest
 * field id.
 */
record SchemaRestore(Branch branch, TableSchema old) {
  private static final String PER_COLUMN = "fields.";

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
        new ArrayList<>(
            LAYOUT.stream()
                .filter(
                    option ->
                        !Objects.equals(old.options().get(option), latest.options().get(option)))
                .toList());
    changedColumnOptions().filter(this::isOfLastingColumn).forEach(changed::add);
    if (!old.primaryKeys().equals(latest.primaryKeys())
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

  /** The options of single columns that differ between then and now. */
  Stream<String> changedColumnOptions() {
    Map<String, String> now = branch.latestSchema().options();
    return Stream.concat(old.options().keySet().stream(), now.keySet().stream())
        .distinct()
        .sorted()
        .filter(
            key ->
                key.startsWith(PER_COLUMN)
                    && !Objects.equals(old.options().get(key), now.get(key)));
  }

  /**
   * Someone chose that change, and it alters how rows merge. A sequence group only lists columns.
   */
  private boolean isOfLastingColumn(String option) {
    String column =
        option.substring(
            PER_COLUMN.length(), Math.max(PER_COLUMN.length(), option.lastIndexOf('.')));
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

  /** Options of single columns go back with them, since they name them. */
  private TableSchema next() {
    TableSchema latest = branch.latestSchema();
    Map<String, String> options = new HashMap<>(latest.options());
    options.keySet().removeIf(key -> key.startsWith(PER_COLUMN));
    old.options()
        .forEach(
            (key, value) -> {
              if (key.startsWith(PER_COLUMN)) {
                options.put(key, value);
              }
            });
    return new TableSchema(
        latest.version(),
        latest.id() + 1,
        old.fields(),
        latest.highestFieldId(),
        old.partitionKeys(),
        old.primaryKeys(),
        options,
        latest.comment(),
        System.currentTimeMillis());
  }
}
