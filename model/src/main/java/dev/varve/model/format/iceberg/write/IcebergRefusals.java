package dev.varve.model.format.iceberg.write;

import static java.util.stream.Collectors.joining;

import dev.varve.model.VarveException;
import dev.varve.model.api.rollback.RollbackRoute;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.FileChecks;
import dev.varve.model.format.iceberg.metadata.IcebergSpecs;
import dev.varve.model.format.iceberg.metadata.MetadataTimes;
import dev.varve.model.format.iceberg.metadata.TableState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;

/** Why a change to an Iceberg table must not be written. */
public final class IcebergRefusals {

  private IcebergRefusals() {}

  /** Reasons that hold for any write to this folder. */
  static List<Check> ofTable(TableState state, Set<Consent> consents) {
    return Stream.concat(evident(state).stream(), state.keeper().refusals(state, consents).stream())
        .toList();
  }

  /** Those of them that take no reading. */
  static List<Check.Refusal> evident(TableState state) {
    TableMetadata metadata = state.metadata();
    List<Check.Refusal> refusals = new ArrayList<>();
    if (metadata.formatVersion() > TableState.NEWEST_WRITABLE_VERSION) {
      refusals.add(
          new Check.Refusal(
              "Varve does not write Iceberg v"
                  + metadata.formatVersion()
                  + " tables: that spec is not adopted yet.",
              "Use the engine that wrote the table."));
    }
    if (!metadata.encryptionKeys().isEmpty()
        || metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      refusals.add(
          new Check.Refusal(
              "Varve does not write encrypted tables.",
              "Use an engine that has the table's keys."));
    }
    state.keeper().outdated(state).ifPresent(refusals::add);
    FileChecks.readOnly(state.folder().path()).ifPresent(refusals::add);
    return refusals;
  }

  static List<Check> ofSchema(
      TableMetadata base,
      Schema target,
      Restoration restoration,
      RollbackRoute route,
      Set<Consent> consents) {
    if (!route.branch().equals(Ref.MAIN)) {
      return route.isUndo()
              || target.sameSchema(base.schema())
              || consents.contains(Consent.ROWS_ONLY)
          ? List.of()
          : List.of(
              new Check.Refusal(
                  "Snapshot "
                      + route.target().id()
                      + " has an older schema, which cannot be restored on a branch: all branches"
                      + " of an Iceberg table share one.",
                  "Restore only its rows, under the current schema.",
                  Consent.ROWS_ONLY));
    }
    if (!restoration.orphanedColumns().isEmpty()
        && !consents.contains(Consent.KEEP_PARTITION_COLUMNS)) {
      return List.of(
          new Check.Refusal(
              "The table was later partitioned by "
                  + columnNames(restoration.orphanedColumns(), base)
                  + ", which the restored schema lacks. Older Iceberg writers would fail on such a"
                  + " table.",
              "Keep it as an optional column, or choose a snapshot that has it.",
              Consent.KEEP_PARTITION_COLUMNS));
    }
    try {
      // A dry run, for what the library would reject, such as a column named like a partition.
      TableMetadataParser.fromJson(
          TableMetadataParser.toJson(restoration.applyTo(MetadataTimes.without(base)).build()));
      return List.of();
    } catch (RuntimeException e) {
      return List.of(
          new Check.Refusal(
              VarveException.explain(
                      e, "The target's schema does not fit the table as it is now", "")
                  .problem(),
              "Choose a snapshot with a later schema."));
    }
  }

  static String columnNames(Set<Integer> ids, TableMetadata base) {
    return ids.stream()
        .map(id -> IcebergSpecs.columnName(id, base.schema(), base))
        .collect(joining(" and "));
  }
}
