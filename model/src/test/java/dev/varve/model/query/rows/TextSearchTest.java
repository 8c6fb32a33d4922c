package dev.varve.model.query.rows;

import static dev.varve.model.Fixture.row;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.AwkwardValues;
import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Times;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.ValueText;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class TextSearchTest {
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void textIsPlainAndGoesWithAFilter(Fixture.Format format) {
    Fixture table = format.create(folder);
    table.append(row(1, "100% It's"), row(2, "a_b\\c"), row(3, null), row(100, "ÄΟΔΟΣ"));
    Version head = table.open().resolve(Selector.LATEST);
    Map<String, List<Integer>> found =
        Map.of(
            "%",
            List.of(1),
            "_",
            List.of(2),
            "IT'S",
            List.of(1),
            "\\",
            List.of(2),
            "100",
            List.of(1, 100),
            "äοδος",
            List.of(100),
            "null",
            List.of(),
            "' OR true --\0",
            List.of());

    found.forEach(
        (text, ids) -> assertThat(firsts(head, search(head, text))).as(text).isEqualTo(ids));
    Filter both =
        Filter.parse("id = 2 OR id > 50 -- mine", head.schema()).both(search(head, "100"));
    assertThat(firsts(head, both)).containsExactly(100);
    Schema renamed =
        new Schema(
            head.schema().columns().stream()
                .map(old -> Field.of(old.id(), "new " + old.name(), old.type()))
                .toList(),
            Set.of());
    assertThat(Filter.parse(both.under(renamed).text(), renamed).columnIds()).hasSize(2);
  }

  @ParameterizedTest
  @MethodSource("dev.varve.model.AwkwardValues#columns")
  void sqlSpellsEachValueAsTheGridDoes(Relation rows) {
    Field column = rows.schema().columns().get(0);
    DataType type = column.type();
    for (ZoneId zone : Arrays.asList(PARIS, ZoneId.of("America/St_Johns"), Times.UTC, null)) {
      Query query = new Query(List.of(column), null, List.of(), requireNonNullElse(zone, PARIS));
      List<List<Object>> spelt =
          FilteredScan.plan(rows, query, new Progress())
              .run(
                  new Progress(),
                  scanner ->
                      scanner
                          .engine()
                          .query(
                              "SELECT c0, "
                                  + CellText.of("c0", type, zone)
                                  + " FROM t WHERE c0 IS NOT NULL",
                              List.of(column, Field.of(0, "text", DataType.Simple.STRING))));

      assertThat(spelt).isNotEmpty();
      for (List<Object> row : spelt) {
        String shown =
            zone == null
                ? ValueText.plain(type, row.get(0))
                : ValueText.readable(type, row.get(0), zone);
        assertThat((String) row.get(1)).isEqualToIgnoringCase(shown);
        for (int cut = 0; cut < shown.length(); cut++) {
          assertThat(CellText.mayHold(type, shown.substring(cut))).as(shown).isTrue();
        }
      }
    }
  }

  @Test
  void nestedValuesAreSearchedButNotTheirFieldsNames() {
    Field at = Field.of(5, "at", new DataType.Timestamp("timestamptz", true, false));
    DataType entry = new DataType.Struct(List.of(Field.of(4, "label", DataType.Simple.STRING), at));
    Instant noon = Instant.parse("2026-06-01T12:00:00Z");
    Relation rows =
        AwkwardValues.relation(
            List.of(
                Field.of(0, "id", DataType.Simple.INT),
                Field.of(1, "list", new DataType.ListOf(Field.of(3, "element", entry))),
                Field.of(
                    2,
                    "map",
                    new DataType.MapOf(
                        Field.of(6, "key", DataType.Simple.STRING),
                        Field.of(7, "value", DataType.Simple.DOUBLE))),
                Field.of(8, "variant", new DataType.Simple("variant", DataType.Kind.VARIANT)),
                at),
            List.of(
                row(1, row(null, row("Say \"hi\"", noon)), null, null, null),
                row(2, null, List.of(row("Colour", 1.5e10)), "{\"deep\":true}", noon)));
    Map<String, List<Integer>> found =
        Map.of(
            "\"HI",
            List.of(1),
            "T12:00",
            List.of(1),
            "14:00:00 +02",
            List.of(2),
            "colour",
            List.of(2),
            "1.5e10",
            List.of(2),
            "deep",
            List.of(2),
            "label",
            List.of());

    found.forEach(
        (text, ids) -> assertThat(firsts(rows, search(rows, text))).as(text).isEqualTo(ids));
  }

  @Test
  void fiveThousandColumnsAreSearched() {
    List<DataType> types =
        List.of(
            DataType.Simple.INT,
            DataType.Simple.STRING,
            DataType.Simple.DOUBLE,
            new DataType.Timestamp("timestamptz", true, false));
    List<Object> plain =
        IntStream.range(0, 5_000)
            .mapToObj(i -> row(1, "a", 0.5, Instant.EPOCH).get(i % 4))
            .toList();
    List<Object> odd = new ArrayList<>(plain);
    odd.set(0, 2);
    odd.set(4_998, 42.25);
    Relation rows =
        AwkwardValues.relation(
            IntStream.range(0, 5_000)
                .mapToObj(i -> Field.of(i, "c" + i, types.get(i % 4)))
                .toList(),
            List.of(plain, odd));

    assertThat(firsts(rows, search(rows, "42"))).containsExactly(2);
  }

  private static Filter search(Relation rows, String text) {
    return TextSearch.filter(rows.schema(), rows.schema().columns(), text, PARIS);
  }

  private static List<Object> firsts(Relation rows, Filter filter) {
    Query query = new Query(rows.schema().columns().subList(0, 1), filter, List.of(), PARIS);
    return Read.all(Rows.stream(rows, query, new Progress())).stream()
        .map(row -> row.get(0))
        .toList();
  }
}
