package dev.varve.model.ops.export;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file that rows can be written to. */
public enum ExportFormat {
  CSV("CSV"),
  JSONL("JSON Lines"),
  PARQUET("Parquet"),
  XLSX("Excel workbook");

  private final String label;

  ExportFormat(String label) {
    this.label = label;
  }

  public static Optional<ExportFormat> ofFile(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(format -> name.endsWith("." + format.extension()))
        .findFirst();
  }

  public String label() {
    return label;
  }

  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  public RowWriter writer() {
    return switch (this) {
      case CSV -> new CsvWriter(true);
      case JSONL -> new JsonLinesWriter();
      case PARQUET -> new ParquetWriter();
      case XLSX -> new XlsxWriter();
    };
  }
}
