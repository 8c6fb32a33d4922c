package dev.varve.views.grid;

import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Texts;
import java.time.ZoneId;

/** A condition on a cell, as a menu shows it. */
public final class ConditionTexts {
  private static final int VALUE_LENGTH = 40;

  private ConditionTexts() {}

  /** "amount ≥ 12.50". */
  public static String of(CellCondition condition, GridViewModel.Cell cell, ZoneId zone) {
    String name = cell.column().name();
    String value =
        cell.value() == null ? "" : ValueText.cell(cell.column().type(), cell.value(), zone);
    String shown =
        value.isEmpty()
            ? "''"
            : value.length() > VALUE_LENGTH ? value.substring(0, VALUE_LENGTH) + "…" : value;
    return switch (condition) {
      case EQUAL -> name + " = " + shown;
      case NOT_EQUAL -> name + " ≠ " + shown;
      case AT_LEAST -> name + " ≥ " + shown;
      case AT_MOST -> name + " ≤ " + shown;
      case NULL -> Texts.of("grid.isNull", name);
      case NOT_NULL -> Texts.of("grid.isNotNull", name);
    };
  }
}
