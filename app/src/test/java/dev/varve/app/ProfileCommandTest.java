package dev.varve.app;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.model.Fixture;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProfileCommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void jsonHasTheFiguresOfASnapshotUnderAFilter(Fixture.Format format) {
    Fixture table = format.create(folder);
    long first =
        table.append(row(1, "a"), row(2, "it's"), row(3, "it's"), row(4, null), row(90, "z"));
    table.append(row(5, "later"));

    JsonNode profile =
        Run.of(
                "profile",
                folder,
                "--snapshot",
                first,
                "--where",
                "id < 50",
                "--columns",
                "NAME,id",
                "--json")
            .json();

    assertThat(profile.get("rows").asLong()).isEqualTo(4);
    assertThat(profile.at("/columns/0"))
        .isEqualTo(
            Run.parse(
                """
                {"name": "name", "type": "string", "nulls": 1, "distinct": 2, "distinct_exact": true,
                 "min": "a", "max": "it's", "top_exact": true,
                 "top": [{"value": "it's", "count": 2, "where": "\\"name\\" = 'it''s'"},
                         {"value": "a", "count": 1, "where": "\\"name\\" = 'a'"}]}
                """));
    assertThat(profile.at("/columns/1/quartiles")).hasToString("[1,2,3]");
    assertThat(profile.at("/columns/1/histogram").findValuesAsText("from"))
        .containsExactly("1", "2", "3", "4");
  }

  @Test
  void textHasABlockForEachColumn() {
    Fixture.Format.ICEBERG.create(folder).append(row(1, "a\nb"), row(1, "a\nb"), row(3, null));

    assertThat(Run.of("profile", folder).out().lines())
        .containsExactly(
            "3 rows",
            "",
            "id  int",
            "  nulls       0",
            "  distinct    2",
            "  minimum     1",
            "  quartiles   1, 1, 3",
            "  maximum     3",
            "  histogram   1 █ ▄ 4",
            "  commonest   2 × 1",
            "              1 × 3",
            "",
            "name  string",
            "  nulls       1",
            "  distinct    1",
            "  minimum     a↵b",
            "  maximum     a↵b",
            "  commonest   2 × a↵b");
    assertThat(Run.of("profile", folder, "--where", "id = 1").out()).doesNotContain("occurs once");
    Fixture.Format.ICEBERG.create(folder.resolve("unique")).append(row(1, "a"), row(2, "b"));
    assertThat(Run.of("profile", folder.resolve("unique")).out())
        .contains("each value occurs once");
  }

  @Test
  void anEmptyTableHasNoValuesAndMistakesEndAsInRows() {
    Fixture.Format.ICEBERG.create(folder);

    JsonNode empty = Run.of("profile", folder, "--json").json();

    assertThat(empty.get("rows")).hasToString("0");
    assertThat(empty.at("/columns/0/min").isNull()).isTrue();
    for (List<String> mistake :
        List.of(
            List.of("--columns", "none"), List.of("--where", "id >"), List.of("--snapshot", "x"))) {
      assertThat(Run.of("profile", folder, mistake).status())
          .isNotZero()
          .isEqualTo(Run.of("rows", folder, mistake).status());
    }
  }
}
