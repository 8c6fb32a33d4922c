package dev.varve.model.query.sql;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB's infinite dates and times. No format has them, and each would be stored as a far year.
 */
final class Infinities {
  private static final Set<LocalDate> DAYS =
      Set.of(LocalDate.ofEpochDay(Integer.MAX_VALUE), LocalDate.ofEpochDay(-Integer.MAX_VALUE));
  private static final Set<Instant> IN_MICROS = furthest(ChronoUnit.MICROS);
  private static final Set<Instant> IN_NANOS = furthest(ChronoUnit.NANOS);

  private Infinities() {}

  static void refuseIn(Relation rows, Progress progress) {
    List<Field> columns =
        rows.schema().columns().stream()
            .filter(
                column ->
                    column
                        .type()
                        .withInner()
                        .anyMatch(
                            type ->
                                type.is(DataType.Kind.DATE) || type instanceof DataType.Timestamp))
            .toList();
    if (columns.isEmpty()) {
      return;
    }
    Scans.open(rows.splits(), columns, 0, progress)
        .drain(
            row -> {
              for (int i = 0; i < columns.size(); i++) {
                if (holdsOne(columns.get(i).type(), row.get(i))) {
                  throw new VarveException(
                      columns.get(i).name()
                          + " is given infinity or -infinity, which a table cannot hold.",
                      "Write NULL, or a real date in its place.");
                }
              }
            });
  }

  private static boolean holdsOne(DataType type, @Nullable Object value) {
    if (value instanceof List<?> items) {
      return IntStream.range(0, items.size())
          .anyMatch(i -> holdsOne(typeOfItem(type, i), items.get(i)));
    }
    if (value != null && type instanceof DataType.Timestamp time) {
      return (time.nanos() ? IN_NANOS : IN_MICROS)
          .contains(
              value instanceof LocalDateTime local
                  ? local.toInstant(ZoneOffset.UTC)
                  : (Instant) value);
    }
    return value instanceof LocalDate day && DAYS.contains(day);
  }

  private static DataType typeOfItem(DataType nested, int index) {
    return nested instanceof DataType.MapOf
        ? new DataType.Struct(nested.children())
        : nested.children().get(nested instanceof DataType.ListOf ? 0 : index).type();
  }

  private static Set<Instant> furthest(ChronoUnit unit) {
    return Set.of(
        Instant.EPOCH.plus(Long.MAX_VALUE, unit), Instant.EPOCH.minus(Long.MAX_VALUE, unit));
  }
}
