package dev.varve.model.types;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A column that two schemas have, with its index in each. */
public record SharedColumn(Field field, int indexBefore, int indexAfter, SharedType type) {
  /** In the later schema's order and names. */
  public static List<SharedColumn> between(Schema before, Schema after) {
    Map<Integer, Integer> earlier = new HashMap<>();
    before.columns().forEach(column -> earlier.put(column.id(), earlier.size()));
    List<SharedColumn> shared = new ArrayList<>();
    for (int j = 0; j < after.columns().size(); j++) {
      Field column = after.columns().get(j);
      Integer i = earlier.get(column.id());
      if (i != null) {
        shared.add(
            new SharedColumn(
                column, i, j, new SharedType(before.columns().get(i).type(), column.type())));
      }
    }
    return shared;
  }

  public @Nullable Object valueIn(List<?> row, boolean isBefore) {
    return row.get(isBefore ? indexBefore : indexAfter);
  }

  public boolean differs(List<?> earlier, List<?> later) {
    return !type.same(earlier.get(indexBefore), later.get(indexAfter));
  }

  public static String canonical(List<SharedColumn> columns, List<?> row, boolean isBefore) {
    StringBuilder text = new StringBuilder();
    columns.forEach(
        column -> text.append(column.type.canonical(column.valueIn(row, isBefore), isBefore)));
    return text.toString();
  }
}
