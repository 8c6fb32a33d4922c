package dev.varve.model.ops.diff;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.diff.RowChange.Kind;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowDiffTest {
  @TempDir Path folder;

  @Test
  void aKeyPairsChangedRowsAndOneThatRepeatsLosesNone() {
    IcebergFixture table = IcebergFixture.create(folder);
    long first =
        table.append(row(1, "a"), row(2, "b"), row(3, "same"), row(5, "twin"), row(5, "twin"));
    table.renameColumn("name", "label");
    table.addColumn("extra");
    table.overwrite(
        row(1, null, "x"),
        row(3, "same", "x"),
        row(4, "d", null),
        row(5, "twin", null),
        row(5, "other", null));
    DiffPlan plan =
        DiffPlan.between(
            table.open().resolve(Read.id(first)), table.open().resolve(Selector.LATEST));

    try (RowDiff diff = RowDiff.of(plan, Set.of(1), new Progress())) {
      DiffTable shown = diff.table(EnumSet.allOf(Kind.class));
      assertThat(diff.tally()).isEqualTo("2 added · 2 removed · 1 changed (label 1)");
      assertThat(diff.repeatedKeys()).isEqualTo(1);
      assertThat(shown.schema().names())
          .containsExactly("change", "id", "label", "extra", "label (before)", "label (changed)");
      assertThat(Read.lines(shown))
          .containsExactly(
              "changed|1|null|x|a|true",
              "removed|2|b|null|null|false",
              "removed|5|twin|null|null|false",
              "added|4|d|null|null|false",
              "added|5|other|null|null|false");
      assertThat(
              Read.lines(
                  shown,
                  Query.all(shown.schema())
                      .where(Filter.parse("change = 'added' and id < 5", shown.schema()))))
          .hasSize(1);
      assertThat(Read.lines(diff.written()))
          .containsExactly("1|null|x", "4|d|null", "5|other|null");
    }
    assertThat(LoneColumn.between(plan.before(), plan.after(), new Progress()))
        .extracting(column -> column.field().name(), LoneColumn::values)
        .containsExactly(tuple("extra", 2L));
  }

  @Test
  void aFileThatReadsDifferentlyUnderANarrowedTypeIsCompared() {
    PaimonFixture table = PaimonFixture.create(folder);
    long first = table.append(row(300, "a"));
    table.alter(
        org.apache.paimon.schema.SchemaChange.updateColumnType(
            "id", org.apache.paimon.types.DataTypes.BIGINT()));
    long widened = table.append(row(1L, "b"));
    table.alter(
        org.apache.paimon.schema.SchemaChange.updateColumnType(
            "id", org.apache.paimon.types.DataTypes.TINYINT()));
    long narrowed = table.append(row((byte) 2, "c"));
    Function<Long, Version> at = id -> table.open().resolve(Read.id(id));

    assertThat(DiffPlan.between(at.apply(widened), at.apply(first)).filesToRead()).isEqualTo(1);
    try (RowDiff diff =
        RowDiff.of(
            DiffPlan.between(at.apply(widened), at.apply(narrowed)), Set.of(), new Progress())) {
      assertThat(Read.lines(diff.table(EnumSet.allOf(Kind.class))))
          .containsExactlyInAnyOrder("removed|300|a", "added|44|a", "added|2|c");
    }
  }

  @Test
  void sharedFilesAreNotOpenedAndARewriteShowsNothing() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    long first = table.append(row(1, "a"));
    long second = table.append(row(2, "b"));
    long rewritten = table.overwrite(row(2, "b"), row(1, "a"));
    Function<Long, Version> at = id -> table.open().resolve(Read.id(id));
    try (RowDiff diff =
        RowDiff.of(
            DiffPlan.between(at.apply(second), at.apply(rewritten)), Set.of(), new Progress())) {
      assertThat(diff.tally()).isEqualTo("0 added · 0 removed");
    }

    Files.delete(folder.resolve(at.apply(first).contents().files().get(0).path()));

    try (RowDiff diff =
        RowDiff.of(DiffPlan.between(at.apply(first), at.apply(second)), Set.of(), new Progress())) {
      assertThat(
              List.of(diff.count(Kind.ADDED), diff.plan().filesToRead(), diff.plan().filesInAll()))
          .containsExactly(1L, 1L, 2L);
    }
  }

  @Test
  void aWideRowComesBackWithEachValueInItsColumn() {
    IcebergFixture table = IcebergFixture.create(folder.resolve("wide"));
    var columns = table.table().updateSchema();
    IntStream.range(0, 150)
        .forEach(
            i ->
                columns.addColumn(
                    "c" + i, i % 2 == 0 ? Types.LongType.get() : Types.StringType.get()));
    columns.commit();
    List<Object> before =
        Stream.concat(
                Stream.of(1, "a"),
                IntStream.range(0, 150)
                    .<Object>mapToObj(
                        i -> i % 7 == 0 ? null : i % 2 == 0 ? (Object) (long) i : "v" + i))
            .toList();
    List<Object> after = new ArrayList<>(before);
    after.set(151, "changed");
    long first = table.append(before);
    table.overwrite(after, row(2));
    Table open = table.open();
    try (RowDiff diff =
        RowDiff.of(
            DiffPlan.between(open.resolve(Read.id(first)), open.resolve(Selector.LATEST)),
            Set.of(1),
            new Progress())) {
      List<RowChange> changes = new ArrayList<>();
      diff.forEach(RowChange.Kind.CHANGED, new Progress(), changes::add);
      assertThat(changes).containsExactly(new RowChange(before, after));
      assertThat(diff.tally()).isEqualTo("1 added · 0 removed · 1 changed (c149 1)");
    }
  }
}
