package dev.varve.model.types;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SchemaDiffTest {
  private static final DataType INT = new DataType.Simple("int", DataType.Kind.INT);
  private static final DataType LONG = new DataType.Simple("long", DataType.Kind.LONG);

  @Test
  void aRenameIsARenameAndANameUsedAgainIsTwoColumns() {
    SchemaDiff diff =
        SchemaDiff.between(
            schema(field(1, "a"), field(2, "b"), field(3, "c")),
            schema(field(1, "z"), field(3, "c"), field(4, "b")));

    assertThat(diff.changes())
        .extracting(SchemaChange::describe)
        .containsExactly("a is renamed to z", "b (int) is dropped", "b (int) is added");
    assertThat(diff.columns()).hasSize(4);
    assertThat(diff.tally()).isEqualTo("1 added · 1 dropped · 1 renamed");
  }

  @Test
  void movingOneColumnIsOneMove() {
    assertThat(
            changes(
                schema(field(1, "a"), field(2, "b"), field(3, "c"), field(4, "d")),
                schema(field(4, "d"), field(1, "a"), field(2, "b"), field(3, "c"))))
        .containsExactly("d moves from position 4 to 1");
  }

  @Test
  void everyAttributeIsCompared() {
    assertThat(
            changes(
                new Schema(List.of(new Field(1, "a", INT, false, null, null, "1")), Set.of(1)),
                schema(new Field(1, "a", LONG, true, "note", null, "2"))))
        .containsExactly(
            "a changes from int to long",
            "a becomes optional",
            "the default of a changes from \"1\" to \"2\"",
            "the comment of a changes from none to \"note\"",
            "a becomes no part of the key");
  }

  @Test
  void nestedFieldsChangeUnderTheirPathAndTheirParentDoesNot() {
    Function<DataType, Schema> items =
        element ->
            schema(Field.of(1, "items", new DataType.ListOf(Field.of(2, "element", element))));

    assertThat(
            changes(
                items.apply(new DataType.Struct(List.of(field(3, "n")))),
                items.apply(new DataType.Struct(List.of(Field.of(3, "n", LONG), field(4, "m"))))))
        .containsExactly(
            "items.element.n changes from int to long", "items.element.m (int) is added");
  }

  private static List<String> changes(Schema before, Schema after) {
    return SchemaDiff.between(before, after).changes().stream()
        .map(SchemaChange::describe)
        .toList();
  }

  private static Field field(int id, String name) {
    return Field.of(id, name, INT);
  }

  private static Schema schema(Field... columns) {
    return new Schema(List.of(columns), Set.of());
  }
}
