package dev.varve.model.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.varve.model.table.Field;
import dev.varve.model.table.RowCursor;
import dev.varve.model.values.JsonValues;
import dev.varve.model.values.ValueText;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. */
final class JsonLinesWriter implements RowWriter {
  @Override
  public void write(List<Field> columns, RowCursor rows, OutputStream out) throws IOException {
    try (JsonGenerator json = JsonValues.generator(escaping(out))) {
      json.setRootValueSeparator(null);
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        JsonValues.writeRow(json, columns, row);
        json.writeRaw('\n');
      }
    }
  }

  /** The same JSON, which a terminal cannot show in a misleading order. */
  private static Writer escaping(OutputStream bytes) {
    return new FilterWriter(new OutputStreamWriter(bytes, UTF_8)) {
      @Override
      public void write(char[] text, int offset, int length) throws IOException {
        out.write(ValueText.escapeDirection(new String(text, offset, length)));
      }
    };
  }
}
