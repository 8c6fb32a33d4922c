package dev.varve.model.ops.export;

import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * An Excel workbook. Text is stored as text and never as a formula, and so is any number or time
 * that Excel would round. Rows that do not fit one sheet go on in the next.
 */
final class XlsxWriter implements RowWriter {
  private static final int EXCEL_DIGITS = 15;
  private static final int CELL_CHARACTERS = 32_767;
  private static final int FLUSH_ROWS = 1000;

  /** Excel's calendar is a day off before this one. */
  private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);

  /** What XML cannot hold, and what Excel would take for the escape of such a character. */
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

  @Override
  public void write(Export export, OutputStream out) throws IOException {
    try (RowCursor rows = export.open()) {
      write(export.columns(), rows, out);
    }
  }

  private static void write(List<Field> columns, RowCursor rows, OutputStream out)
      throws IOException {
    Workbook book = new Workbook(out, "Varve", null);
    List<@Nullable Object> row = rows.next();
    int sheets = 0;
    do {
      sheets++;
      Worksheet sheet = book.newWorksheet(sheets == 1 ? "Rows" : "Rows " + sheets);
      writeHeader(sheet, columns);
      for (int line = 1; row != null && line < Worksheet.MAX_ROWS; line++, row = rows.next()) {
        for (int column = 0; column < columns.size(); column++) {
          writeCell(sheet, line, column, columns.get(column), row.get(column));
        }
        if (line % FLUSH_ROWS == 0) {
          sheet.flush();
        }
      }
      sheet.finish();
    } while (row != null);
    book.finish();
  }

  private static void writeHeader(Worksheet sheet, List<Field> columns) {
    sheet.freezePane(0, 1);
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.get(i);
      boolean zoned = column.type() instanceof DataType.Timestamp time && time.zoned();
      writeText(sheet, 0, i, column, column.name() + (zoned ? " (UTC)" : ""));
      sheet.style(0, i).bold().set();
      sheet.width(i, column.type() instanceof DataType.Timestamp ? 24 : 18);
    }
  }

  private static void writeCell(
      Worksheet sheet, int line, int index, Field column, @Nullable Object value) {
    if (value == null) {
      return;
    }
    Object local =
        value instanceof Instant instant ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : value;
    if (value instanceof Boolean flag) {
      sheet.value(line, index, flag);
    } else if (value instanceof Number number && fits(number)) {
      sheet.value(line, index, new BigDecimal(ValueText.plain(column.type(), value)));
    } else if (local instanceof LocalDate day && fits(day)) {
      sheet.value(line, index, day);
      sheet.style(line, index).format("yyyy-mm-dd").set();
    } else if (local instanceof LocalDateTime time
        && fits(time.toLocalDate())
        && time.get(ChronoField.NANO_OF_SECOND) == 0) {
      sheet.value(line, index, time);
      sheet.style(line, index).format("yyyy-mm-dd hh:mm:ss").set();
    } else {
      writeText(sheet, line, index, column, ValueText.plain(column.type(), value));
    }
  }

  private static void writeText(Worksheet sheet, int line, int index, Field column, String text) {
    if (text.length() > CELL_CHARACTERS) {
      throw new VarveException(
          "A value in "
              + column.name()
              + " has "
              + Words.number(text.length())
              + " characters, and Excel holds "
              + Words.number(CELL_CHARACTERS)
              + " in a cell.",
          "Leave that column out, or export in another format.");
    }
    sheet.inlineString(
        line,
        index,
        NEEDS_ESCAPE
            .matcher(text)
            .replaceAll(
                found -> String.format(Locale.ROOT, "_x%04X_", (int) found.group().charAt(0))));
  }

  private static boolean fits(Number number) {
    if (number instanceof Double || number instanceof Float) {
      return Double.isFinite(number.doubleValue());
    }
    BigDecimal exact =
        number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
    return exact.precision() <= EXCEL_DIGITS;
  }

  private static boolean fits(LocalDate day) {
    return !day.isBefore(FIRST_DAY) && day.getYear() <= 9999;
  }
}
