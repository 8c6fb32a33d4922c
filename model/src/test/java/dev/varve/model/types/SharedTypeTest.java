package dev.varve.model.types;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedTypeTest {
  private static final DataType INT = simple(DataType.Kind.INT);
  private static final DataType TEXT = simple(DataType.Kind.STRING);
  private static final DataType DOUBLE = simple(DataType.Kind.DOUBLE);

  @Test
  void wideningChangesNoValue() {
    assertThat(new SharedType(INT, simple(DataType.Kind.LONG)).same(7, 7L)).isTrue();
    assertThat(new SharedType(simple(DataType.Kind.FLOAT), DOUBLE).same(0.1f, (double) 0.1f))
        .isTrue();
    assertThat(new SharedType(INT, new DataType.Decimal(9, 2)).same(100, new BigDecimal("100.00")))
        .isTrue();
    assertThat(
            new SharedType(simple(DataType.Kind.DATE), new DataType.Timestamp("ts", false, false))
                .same(LocalDate.EPOCH, LocalDate.EPOCH.atStartOfDay()))
        .isTrue();
    assertThat(
            new SharedType(simple(DataType.Kind.LONG), simple(DataType.Kind.LONG))
                .same(9007199254740992L, 9007199254740993L))
        .isFalse();
  }

  @Test
  void nullAndNanEqualThemselvesAndNothingElse() {
    assertThat(new SharedType(DOUBLE, DOUBLE).same(Double.NaN, Double.NaN)).isTrue();
    assertThat(new SharedType(TEXT, TEXT).same(null, null)).isTrue();
    assertThat(Stream.of("", "-", "null"))
        .noneMatch(text -> new SharedType(TEXT, TEXT).same(null, text));
  }

  @Test
  void nestedFieldsMatchByIdAndOnlyMapsAndVariantsHaveNoOrder() {
    SharedType struct =
        new SharedType(
            new DataType.Struct(List.of(Field.of(1, "a", INT), Field.of(2, "b", INT))),
            new DataType.Struct(List.of(Field.of(3, "c", INT), Field.of(1, "z", INT))));
    DataType map = new DataType.MapOf(Field.of(1, "key", TEXT), Field.of(2, "value", INT));
    DataType list = new DataType.ListOf(Field.of(1, "element", TEXT));
    DataType variant = simple(DataType.Kind.VARIANT);

    assertThat(List.of(struct.same(row(1, 2), row(3, 1)), struct.same(row(1, 2), row(1, 2))))
        .containsExactly(true, false);
    assertThat(
            new SharedType(map, map)
                .same(row(row("a", 1), row("b", 2)), row(row("b", 2), row("a", 1))))
        .isTrue();
    assertThat(new SharedType(variant, variant).same("{\"a\":1,\"b\":2}", "{\"b\":2,\"a\":1}"))
        .isTrue();
    assertThat(Stream.of(row("b", "a"), row("ab")))
        .noneMatch(other -> new SharedType(list, list).same(row("a", "b"), other));
  }

  private static DataType simple(DataType.Kind kind) {
    return new DataType.Simple(kind.name(), kind);
  }
}
