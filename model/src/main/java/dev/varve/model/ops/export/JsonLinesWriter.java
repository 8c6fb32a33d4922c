package dev.varve.model.ops.export;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.types.JsonValues;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object a line. */
final class JsonLinesWriter implements RowWriter {
  @Override
  public void write(Export export, OutputStream out) throws IOException {
    try (RowCursor rows = export.open();
        JsonGenerator json = JsonValues.generator(out)) {
      json.setRootValueSeparator(null);
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        JsonValues.writeRow(json, export.columns(), row);
        json.writeRaw('\n');
      }
    }
  }
}
