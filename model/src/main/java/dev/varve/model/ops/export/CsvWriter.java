package dev.varve.model.ops.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.rows.FileCopy;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Delimited text as in RFC 4180, with a header line. Null is an empty field and empty text is "".
 */
public final class CsvWriter implements RowWriter {
  private static final Logger LOG = LoggerFactory.getLogger(CsvWriter.class);

  /** More than the standard asks: a spreadsheet may split at a semicolon or a tab, and trims. */
  static final Pattern NEEDS_QUOTES = Pattern.compile("^$|^ | $|[\",;\\t\\r\\n]");

  private static final CsvFactory CSV =
      CsvFactory.builder()
          .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private final boolean forSpreadsheets;

  /**
   * @param forSpreadsheets whether text that looks like a formula gets an apostrophe in front
   */
  public CsvWriter(boolean forSpreadsheets) {
    this.forSpreadsheets = forSpreadsheets;
  }

  /** Tab-separated rows to paste into a spreadsheet. */
  public static String forClipboard(
      List<Field> columns, RowCursor rows, boolean withHeader, ZoneId zone) {
    return new CsvWriter(true)
        .text(
            columns,
            rows,
            CsvSchema.emptySchema().withColumnSeparator('\t').withUseHeader(withHeader),
            (type, value) -> ValueText.readable(type, value, zone));
  }

  @Override
  public void write(Export export, OutputStream out) throws IOException {
    try (RowCursor rows = export.open()) {
      write(
          export.columns(),
          rows,
          new OutputStreamWriter(out, UTF_8),
          CsvSchema.emptySchema().withHeader(),
          ValueText::plain);
    }
  }

  @Override
  public void fill(Export export, Path file) throws IOException {
    Optional<FileCopy> copy =
        new CsvInSql(forSpreadsheets)
            .copy(export.columns(), export.columns().stream().map(this::heading).toList(), file);
    try {
      if (copy.isPresent()) {
        export.copy(copy.get());
        return;
      }
    } catch (QueryException e) {
      LOG.info("DuckDB cannot write these rows as CSV", e);
    }
    export.stream(this, file);
  }

  private String heading(Field column) {
    return text(
        List.of(column),
        RowCursor.of(List.of()),
        CsvSchema.emptySchema().withHeader(),
        ValueText::plain);
  }

  /** Without the last line break. */
  private String text(
      List<Field> columns,
      RowCursor rows,
      CsvSchema layout,
      BiFunction<DataType, Object, String> spelling) {
    StringWriter text = new StringWriter();
    try {
      write(columns, rows, text, layout, spelling);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.getBuffer().substring(0, Math.max(0, text.getBuffer().length() - 1));
  }

  private void write(
      List<Field> columns,
      RowCursor rows,
      Writer out,
      CsvSchema layout,
      BiFunction<DataType, Object, String> spelling)
      throws IOException {
    try (CsvGenerator csv = CSV.createGenerator(out)) {
      // Jackson's own header would not be quoted as values are.
      csv.setSchema(layout.withoutHeader());
      if (layout.usesHeader()) {
        csv.writeStartArray();
        for (Field column : columns) {
          writeField(csv, guarded(column.name()));
        }
        csv.writeEndArray();
      }
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        csv.writeStartArray();
        for (int i = 0; i < columns.size(); i++) {
          Object value = row.get(i);
          writeField(
              csv,
              value == null
                  ? null
                  : value instanceof String text
                      ? guarded(text)
                      : spelling.apply(columns.get(i).type(), value));
        }
        csv.writeEndArray();
      }
    }
  }

  private static void writeField(CsvGenerator csv, @Nullable String text) throws IOException {
    csv.configure(
        CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS,
        text != null && NEEDS_QUOTES.matcher(text).find());
    csv.writeString(text == null ? "" : text);
  }

  private String guarded(String text) {
    return forSpreadsheets ? ValueText.inert(text) : text;
  }
}
