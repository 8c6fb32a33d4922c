package dev.varve.model.api.scan;

import dev.varve.model.types.Field;
import java.util.List;

/**
 * What a feature wants of some rows.
 *
 * @param condition a hint: rows that fail it may be left out, and whoever asks still applies it
 * @param rowIds whether each row is to come with its split and its position there
 */
public record ScanRequest(List<Field> columns, Condition condition, boolean rowIds) {
  public static ScanRequest of(List<Field> columns) {
    return new ScanRequest(columns, Condition.always(), false);
  }

  public ScanRequest where(Condition other) {
    return new ScanRequest(columns, other, rowIds);
  }

  public ScanRequest withRowIds() {
    return new ScanRequest(columns, condition, true);
  }
}
