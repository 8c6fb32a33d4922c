package dev.varve.app.cli;

import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.ops.export.CsvWriter;
import dev.varve.model.ops.export.Export;
import dev.varve.model.ops.export.ExportFormat;
import dev.varve.model.ops.export.RowWriter;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where rows go, and in which format. */
final class OutputOptions {
  enum Format {
    TABLE,
    JSONL,
    CSV,
    PARQUET,
    XLSX
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table, jsonl, csv, parquet or xlsx (default: by the ending of --output, else table).")
  private @Nullable Format format;

  @Option(names = "--output", paramLabel = "FILE", description = "Write to this file.")
  private @Nullable Path file;

  @Option(
      names = "--raw-text",
      description =
          "In CSV, put no apostrophe before text that a spreadsheet would run as a formula.")
  private boolean rawText;

  void write(Export rows, Terminal terminal, ZoneId zone) throws IOException {
    RowWriter writer =
        export()
            .map(kind -> kind == ExportFormat.CSV ? new CsvWriter(!rawText) : kind.writer())
            .orElse(
                (export, out) -> {
                  try (RowCursor cursor = export.open()) {
                    writeTable(export.columns(), cursor, out, zone);
                  }
                });
    if (file == null) {
      writer.write(rows, terminal.results());
    } else {
      rows.toFile(writer, file);
    }
  }

  boolean isJsonLines() {
    return file == null && format == Format.JSONL;
  }

  boolean isPlainText() {
    return file == null && export().isEmpty();
  }

  private Optional<ExportFormat> export() {
    if (format == null) {
      return Optional.ofNullable(file).flatMap(ExportFormat::ofFile);
    }
    return format == Format.TABLE
        ? Optional.empty()
        : Optional.of(ExportFormat.valueOf(format.name()));
  }

  static void writeTable(List<Field> columns, RowCursor rows, OutputStream out, ZoneId zone) {
    Terminal target = Terminal.into(out);
    TextTable lines =
        new TextTable(
            target,
            columns.stream().map(Field::name).toList(),
            column -> columns.get(column).type().isNumeric());
    for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
      List<String> cells = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        Object value = row.get(i);
        cells.add(value == null ? "NULL" : ValueText.readable(columns.get(i).type(), value, zone));
      }
      lines.add(cells);
    }
    lines.finish();
    target.flush();
  }
}
