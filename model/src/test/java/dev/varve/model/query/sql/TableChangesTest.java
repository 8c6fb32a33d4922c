package dev.varve.model.query.sql;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Branches;
import dev.varve.model.Fixture;
import dev.varve.model.Scripts;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableChangesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void eachCommitGivesItsNetChangesAndBothEndsAreIncluded(Fixture.Format format)
      throws IOException {
    Fixture table = format.create(folder);
    long first = table.append(row(1, "a"), row(2, "b"));
    long second = table.append(row(3, "c"));
    table.compact(row(1, "a"), row(2, "b"), row(3, "c"));
    long refresh = table.overwrite(row(1, "a"), row(2, "x"), row(3, "c"));
    table.delete(3, row(1, "a"), row(2, "x"));

    assertThat(changes(second))
        .containsExactly(
            "3|c|insert|" + second,
            "2|b|delete|" + refresh,
            "2|x|insert|" + refresh,
            "3|c|delete|" + table.head());
    assertThat(changes(first + ", " + first))
        .containsExactly("1|a|insert|" + first, "2|b|insert|" + first);
    assertThat(changes("TIMESTAMP '2001-01-01', 'main'")).hasSize(6).isEqualTo(changes(first));
    assertThat(changes("'2999-01-01'")).isEmpty();
    Scripts sql = Scripts.on(folder);
    assertThat(sql.run("SELECT count(*) FROM table_changes('t', " + first + ")"))
        .containsExactly("6");
    assertThat(
            sql.run(
                "SELECT DISTINCT c._commit_timestamp = committed_at FROM table_changes('t', "
                    + first
                    + ") c JOIN table_history('t') ON snapshot_id = _commit_version"))
        .containsExactly("true");
    sql.assertRefused(
        "FROM table_changes('t', " + second + ", " + first + ")", "no later than the end");
    sql.assertRefused("FROM table_changes('t', 777)", "no snapshot 777");
    sql.assertRefused("FROM table_changes('t')", "For example");
  }

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void olderCommitsComeUnderTheCurrentColumnsAndARollbackIsAChange(Fixture.Format format) {
    Fixture table = format.create(folder);
    long first = table.append(row(1, "a"));
    table.addColumn("note");
    long filled = table.overwrite(row(1, "a", "x"));
    long extra = table.append(row(2, "b", "y"));
    Scripts.on(folder).run("ROLLBACK TABLE t TO SNAPSHOT '" + filled + "'");

    assertThat(changes(first))
        .containsExactly(
            "1|a|null|insert|" + first,
            "1|a|null|delete|" + filled,
            "1|a|x|insert|" + filled,
            "2|b|y|insert|" + extra,
            "2|b|y|delete|" + table.head());
  }

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void whatHasExpiredIsRefusedAndNotLeftOut(Fixture.Format format) throws IOException {
    Fixture table = format.create(folder);
    table.append(row(1, "a"));
    long oldest = table.overwrite(row(1, "a"), row(2, "b"));
    table.expireAllBut(1);

    // Delta's log outlives its files.
    boolean vacuumed = format == Fixture.Format.DELTA;
    Scripts sql = Scripts.on(folder);
    sql.assertRefused(
        "FROM table_changes('t', " + oldest + ")", vacuumed ? "is missing" : "has expired");
    sql.assertRefused(
        "FROM table_changes('t', '2001-01-01')", vacuumed ? "is missing" : "does not reach back");
  }

  @Test
  void aKeyPairsTheImagesOfAnUpdate() {
    Fixture table = PaimonFixture.create(folder, "primary-key=id", "bucket=1");
    table.append(row(1, "a"), row(2, "b"));
    long upsert = table.append(row(1, "a"), row(2, "x"), row(3, "c"));

    assertThat(changes(upsert))
        .containsExactly(
            "2|b|update_preimage|" + upsert,
            "2|x|update_postimage|" + upsert,
            "3|c|insert|" + upsert);
  }

  @ParameterizedTest
  @EnumSource(names = {"ICEBERG", "PAIMON"})
  void theEndSaysWhichBranchIsFollowed(Fixture.Format format) {
    Fixture table = format.create(folder);
    table.append(row(1, "a"));
    long shared = table.append(row(4, "d"));
    Branches.create(folder, "dev");
    long aside = table.appendTo("dev", List.of(row(2, "b")));
    table.append(row(3, "c"));

    assertThat(changes(aside + ", 'dev'")).containsExactly("2|b|insert|" + aside);
    assertThat(changes(shared + ", 'dev'"))
        .containsExactly("4|d|insert|" + shared, "2|b|insert|" + aside);
  }

  private List<String> changes(Object range) {
    return Scripts.on(folder)
        .run("SELECT * EXCLUDE (_commit_timestamp) FROM table_changes('t', " + range + ")");
  }
}
