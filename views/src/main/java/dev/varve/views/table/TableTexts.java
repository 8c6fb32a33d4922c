package dev.varve.views.table;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Texts;
import java.util.Optional;
import java.util.stream.Stream;

/** What a table's page says about the table and the version in view. */
final class TableTexts {
  private TableTexts() {}

  /** "Iceberg v2 · 16 snapshots · 2 branches". */
  static String subtitle(Table table) {
    int branches = table.history().branches().size();
    return table.info().formatLabel()
        + " · "
        + (table.isPartial()
            ? Texts.of("table.partial")
            : Texts.count(table.history().snapshots().size(), "snapshot"))
        + (branches > 1 ? " · " + Texts.of("table.branches", branches) : "");
  }

  /** "31,408 rows · 7 columns · 12 data files · 2.1 MB". */
  static String status(Version version, Optional<Count> rows, boolean filtered) {
    Optional<Snapshot.Figures> figures =
        Optional.ofNullable(version.snapshot()).map(Snapshot::figures);
    return Stream.of(
            rows.map(
                size ->
                    Texts.of(
                        size.exact() ? "table.exactly" : "table.about",
                        Texts.count(size.value(), filtered ? "matchingRow" : "row"))),
            Optional.of(Texts.count(version.schema().columns().size(), "column")),
            figures.map(Snapshot.Figures::files).map(files -> Texts.count(files, "dataFile")),
            figures.map(Snapshot.Figures::bytes).map(Words::size))
        .flatMap(Optional::stream)
        .collect(joining(" · "));
  }

  /** What has become of a column of the past. */
  static String fate(Field column, Schema current) {
    Optional<Field> now = current.find(column.id());
    if (now.isEmpty()) {
      return Texts.of("table.columnDropped");
    }
    return now.get().name().equals(column.name())
        ? ""
        : Texts.of("table.columnRenamed", now.get().name());
  }
}
