package dev.varve.model.api.write;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.FormatVersion1;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RefsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"ICEBERG", "PAIMON"})
  void aBranchTakesWritesAndLeavesMainAlone(Fixture.Format format) throws IOException {
    Fixture table = format.create(folder);
    long first = table.append(row(1, "a"));
    table.overwrite(row(2, "b"));
    create("dev", Ref.Kind.BRANCH, first);
    Scripts sql = Scripts.on(folder);
    sql.run(
        "INSERT INTO t FOR BRANCH 'dev' VALUES (3, 'c'); SET varve.default_branch = 'dev'; INSERT"
            + " INTO t VALUES (4, 'd'); INSERT INTO t FOR BRANCH 'main' VALUES (5, 'e')");
    table.expireAllBut(1);
    assertThat(sql.run("FROM t")).containsExactlyInAnyOrder("1|a", "3|c", "4|d");
    assertThat(sql.run("INSERT OVERWRITE t VALUES (6, 'f'); FROM t")).containsExactly("6|f");
    delete("dev");
    sql.assertRefused("INSERT INTO t VALUES (7, 'g')", "no branch \"dev\"");
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("2|b", "5|e");
  }

  @ParameterizedTest
  @EnumSource(names = {"ICEBERG", "PAIMON"})
  void aTagOutlivesExpiryUntilItIsDeleted(Fixture.Format format) {
    Fixture table = format.create(folder);
    long first = table.append(row(1, "a"));
    table.overwrite(row(2, "b"));
    create("q1.close", Ref.Kind.TAG, first);
    table.expireAllBut(1);
    assertThat(Read.lines(table.open().resolve(new Selector.Tag("q1.close"))))
        .containsExactly("1|a");
    for (String name : List.of("Q1.close", "main", "12", "../x", "", "varve-guard-x")) {
      assertThatThrownBy(() -> create(name, Ref.Kind.TAG, table.head()))
          .as(name)
          .hasMessageContaining("name");
    }
    assertThatThrownBy(() -> delete("main")).hasMessageContaining("cannot be deleted");
    delete("q1.close");
    assertThat(table.open().history().refs()).map(Ref::name).containsExactly("main");
  }

  @Test
  void tagsThatKeepFilesAliveAreNotDeleted() throws IOException {
    PaimonFixture table = FormatVersion1.paimon("append", folder);
    table.table().createTag("for-dev", 1);
    table.table().createBranch("dev", "for-dev");
    String guard = table.open().writer().guards().list().get(0).tag();

    assertThatThrownBy(() -> delete(guard)).hasMessageContaining("guard tag");
    assertThatThrownBy(() -> delete("for-dev"))
        .hasMessageContaining("The branch dev was made from this tag");
  }

  private void create(String name, Ref.Kind kind, long snapshot) {
    Table table = Tables.open(folder);
    table
        .writer()
        .planRef(
            new RefChange(
                new Ref(name, kind, table.resolve(Read.id(snapshot)).snapshot().id()), false),
            Set.of())
        .commit();
  }

  private void delete(String name) {
    Table table = Tables.open(folder);
    table
        .writer()
        .planRef(
            new RefChange(
                table.history().refs().stream()
                    .filter(ref -> ref.name().equals(name))
                    .findFirst()
                    .orElseThrow(),
                true),
            Set.of())
        .commit();
  }
}
