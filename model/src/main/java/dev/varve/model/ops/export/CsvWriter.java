package dev.varve.model.ops.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Delimited text as in RFC 4180, with a header line. Null is an empty field and empty text is "", a
 * difference that the CSV libraries lose unless they quote every field.
 */
public final class CsvWriter implements RowWriter {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("^$|^ | $|[\",;\\t\\r\\n]");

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
    CsvWriter writer = new CsvWriter(true);
    StringJoiner lines = new StringJoiner("\n");
    if (withHeader) {
      lines.add(writer.header(columns, "\t"));
    }
    for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
      lines.add(
          writer.line(columns, row, "\t", (type, value) -> ValueText.readable(type, value, zone)));
    }
    return lines.toString();
  }

  @Override
  public void write(List<Field> columns, RowCursor rows, OutputStream out) throws IOException {
    out.write((header(columns, ",") + "\n").getBytes(UTF_8));
    for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
      out.write((line(columns, row, ",", ValueText::plain) + "\n").getBytes(UTF_8));
    }
  }

  private String header(List<Field> columns, String separator) {
    return columns.stream()
        .map(column -> quoted(guarded(column.name())))
        .collect(joining(separator));
  }

  private String line(
      List<Field> columns,
      List<@Nullable Object> row,
      String separator,
      BiFunction<DataType, Object, String> spelling) {
    StringJoiner line = new StringJoiner(separator);
    for (int i = 0; i < columns.size(); i++) {
      Object value = row.get(i);
      line.add(
          value == null
              ? ""
              : quoted(
                  value instanceof String text
                      ? guarded(text)
                      : spelling.apply(columns.get(i).type(), value)));
    }
    return line.toString();
  }

  private String guarded(String text) {
    return forSpreadsheets ? ValueText.inert(text) : text;
  }

  private static String quoted(String text) {
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
