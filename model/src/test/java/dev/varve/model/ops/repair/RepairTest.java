package dev.varve.model.ops.repair;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Repairs;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Partitioning;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.diff.DiffTable;
import dev.varve.model.ops.diff.RowChange;
import dev.varve.model.ops.diff.RowDiff;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.query.rows.SortKey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aDoubleLoadLosesOnlyItsOwnFiles(Fixture.Format format) throws IOException {
    Fixture table = format.create(folder);
    table.append(row(1, "a"), row(2, "b"));
    long again = table.append(row(1, "a"), row(2, "b"));
    table.append(row(3, "c"));
    List<TableFile> before = table.open().resolve(Selector.LATEST).contents().files();
    Repairs.commit(folder, Repairs.of(folder, again));
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "2|b", "3|c");
    assertThat(table.open().resolve(Selector.LATEST).contents().files())
        .hasSize(2)
        .isSubsetOf(before);
    assertThatThrownBy(() -> Repairs.commit(folder, Repairs.of(folder, again)))
        .hasMessageContaining("nothing to take back");
  }

  @ParameterizedTest
  @EnumSource
  void theFirstRowsCanBeUndone(Fixture.Format format) {
    Fixture table = format.create(folder);
    long first = table.append(row(1, "a"));
    table.addColumn("note");
    table.append(row(2, "b", "n"));
    Repairs.commit(folder, Repairs.of(folder, first));
    assertThat(Read.head(folder)).containsExactly("2|b|n");
  }

  @Test
  void columnsAreMappedByFieldId() {
    IcebergFixture table = IcebergFixture.create(folder);
    table.addColumn("extra");
    table.append(row(1, "a", "x"));
    long bad = table.overwrite(row(2, "bad", "y"));
    table.dropColumn("extra");
    table.renameColumn("name", "title");
    table.addColumn("name");
    table
        .table()
        .updateSchema()
        .updateColumn("id", org.apache.iceberg.types.Types.LongType.get())
        .moveFirst("name")
        .commit();
    table.append(row("new", 3L, "c"));
    WritePreview preview = Repairs.commit(folder, Repairs.of(folder, bad));
    assertThat(Read.head(folder)).containsExactlyInAnyOrder("null|1|a", "new|3|c");
    assertThat(preview.warnings())
        .anyMatch(text -> text.startsWith("extra has been dropped"))
        .anyMatch(text -> text.startsWith("Later commits added rows"));
  }

  @Test
  void withoutAKeyAnOldValueNeverComesBackBesideANewerOne() {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"), row(2, "b"));
    long bad = table.overwrite(row(1, "bad"), row(2, "bad"));
    table.overwrite(row(1, "mended"), row(2, "bad"));
    assertThatThrownBy(() -> Repairs.commit(folder, Repairs.of(folder, bad)))
        .hasMessageContainingAll("Without a key", "such as id");
  }

  @Test
  void rowsThatDeleteFilesTookComeBackAndLaterDeletesStay() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"), row(2, "b"), row(3, "c"));
    long bad = table.deleteWhere("id", 1);
    table.deleteWhere("id", 2);
    Repairs.commit(folder, Repairs.of(folder, bad));
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "3|c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "merge-engine=aggregation fields.name.aggregate-function=listagg",
        "merge-engine=partial-update",
        "sequence.field=name",
        "merge-engine=first-row changelog-producer=lookup"
      })
  void aMergingTableGetsItsOldValuesAndNotAMerge(String options) throws IOException {
    PaimonFixture table =
        PaimonFixture.create(folder, ("primary-key=id bucket=1 " + options).split(" "));
    table.append(row(1, null), row(2, "b"));
    table.append(row(1, "x"), row(2, "y"), row(3, "z"));
    long bad = table.head();
    table.append(row(4, "good"));
    Repairs.commit(folder, Repairs.of(folder, bad));
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|null", "2|b", "4|good");
  }

  @Test
  void aClearedParentIsNotTakenForAnEmptyTable() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"));
    long second = table.append(row(2, "b"));
    table.expireAllBut(1);
    table.editMetadata(json -> ((ObjectNode) json.at("/snapshots/0")).remove("parent-snapshot-id"));
    assertThatThrownBy(() -> Repairs.commit(folder, Repairs.of(folder, second)))
        .hasMessageContaining("is not known");
  }

  @Test
  void refusesACommitThatIsUndoneOrWhoseParentHasExpired() {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"));
    long second = table.append(row(2, "b"));
    table.expireAllBut(1);
    assertThatThrownBy(() -> Repairs.commit(folder, Repairs.of(folder, second)))
        .hasMessageContaining("has expired");
    long third = table.append(row(3, "c"));
    Rollbacks.to(folder, second);
    assertThatThrownBy(() -> Repairs.commit(folder, Repairs.of(folder, third)))
        .hasMessageContaining("it was undone");
  }

  @ParameterizedTest
  @EnumSource
  void restoresASelectionOrAFilterOfTheDiff(Fixture.Format format) {
    Fixture table = format.create(folder);
    long good = table.append(row(1, "a"), row(2, "b"), row(3, "c"), row(4, "d"));
    long bad = table.overwrite(row(1, "x"), row(2, "x"), row(3, "x"), row(9, "x"), row(9, "x"));
    table.addColumn("note");
    table.append(row(5, "e", "n"));
    Table open = table.open();
    Set<Integer> key = Set.of(open.currentSchema("main").column("id").id());
    try (RowDiff diff =
        RowDiff.of(
            DiffPlan.between(open.resolve(Read.id(good)), open.resolve(Read.id(bad))),
            key,
            new Progress())) {
      DiffTable rows = diff.table(EnumSet.allOf(RowChange.Kind.class));
      Query all = Query.all(rows.schema());
      Repairs.commit(
          folder,
          new Repair(
              "main",
              Repair.SomeRows.of(
                  rows, all.orderBy(List.of(new SortKey(key.iterator().next(), true))), 1, 2),
              key,
              false));
      assertThat(Read.head(folder))
          .containsExactlyInAnyOrder(
              "1|x|null", "2|x|null", "3|x|null", "4|d|null", "9|x|null", "5|e|n");
      Repairs.commit(
          folder,
          new Repair(
              "main",
              Repair.SomeRows.of(
                  rows, all.where(Filter.parse("id = 2", rows.schema())), 0, Rows.NO_LIMIT),
              key,
              false));
      assertThat(Read.head(folder)).contains("1|x|null", "2|b|null", "3|x|null").hasSize(6);
    }
  }

  @Test
  void restoresOnePartitionOfTheDiff() {
    IcebergFixture table = IcebergFixture.create(folder);
    table
        .table()
        .updateSpec()
        .addField(org.apache.iceberg.expressions.Expressions.truncate("id", 10))
        .commit();
    long good = table.append(row(1, "a"), row(11, "b"), row(12, "c"));
    table.overwrite(row(2, "x"), row(13, "x"));
    Version before = table.open().resolve(Read.id(good));
    Version after = table.open().resolve(Selector.LATEST);
    Partitioning partitioning = after.contents().partitioning();
    try (RowDiff diff = RowDiff.of(DiffPlan.between(before, after), Set.of(), new Progress())) {
      DiffTable rows = diff.table(EnumSet.allOf(RowChange.Kind.class));
      List<String> partition = partitioning.valuesOf(after.schema(), column -> 13).orElseThrow();
      assertThat(partitioning.describe(partition)).isEqualTo("truncate[10](id) = 10");
      Repairs.commit(
          folder,
          new Repair(
              "main",
              Repair.SomeRows.of(rows, Query.all(rows.schema()), 0, Rows.NO_LIMIT)
                  .in(partitioning, partition),
              null,
              false));
    }
    assertThat(Read.head(folder)).containsExactlyInAnyOrder("2|x", "11|b", "12|c");
  }
}
