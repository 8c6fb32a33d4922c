package dev.varve.model.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.varve.model.table.DataType;
import dev.varve.model.table.Field;
import dev.varve.model.table.RowCursor;
import dev.varve.model.values.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Delimited text with a header line. Null is an empty field, and empty text is "". */
public final class CsvWriter implements RowWriter {
  private static final CsvFactory CSV =
      CsvFactory.builder()
          .enable(CsvGenerator.Feature.ALWAYS_QUOTE_EMPTY_STRINGS)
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
    StringWriter text = new StringWriter();
    try {
      new CsvWriter(true)
          .write(
              columns,
              rows,
              text,
              '\t',
              withHeader,
              (type, value) -> ValueText.readable(type, value, zone));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString().replaceFirst("\n\\z", "");
  }

  @Override
  public void write(List<Field> columns, RowCursor rows, OutputStream out) throws IOException {
    write(columns, rows, new OutputStreamWriter(out, UTF_8), ',', true, ValueText::plain);
  }

  private void write(
      List<Field> columns,
      RowCursor rows,
      Writer out,
      char separator,
      boolean withHeader,
      BiFunction<DataType, Object, String> spelling)
      throws IOException {
    try (CsvGenerator csv = CSV.createGenerator(out)) {
      csv.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      if (withHeader) {
        csv.writeArray(
            columns.stream().map(column -> guarded(column.name())).toArray(String[]::new),
            0,
            columns.size());
      }
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        csv.writeStartArray();
        for (int i = 0; i < columns.size(); i++) {
          Object value = row.get(i);
          if (value == null) {
            csv.writeNull();
          } else {
            csv.writeString(
                value instanceof String text
                    ? guarded(text)
                    : spelling.apply(columns.get(i).type(), value));
          }
        }
        csv.writeEndArray();
      }
    }
  }

  private String guarded(String text) {
    return forSpreadsheets ? ValueText.inert(text) : text;
  }
}
