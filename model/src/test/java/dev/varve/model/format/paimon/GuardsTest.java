package dev.varve.model.format.paimon;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.FormatVersion1;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.table.Ref;
import dev.varve.model.storage.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables whose rows depend on tags, as format version 1 left them. */
class GuardsTest {
  private static final List<String> ROWS = List.of("1|a", "2|b");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"append", "vectors", "changelog", "thrice"})
  void aLostGuardIsADangerUntilOneCommitMakesTheTableSafe(String name, @TempDir Path unsecured)
      throws IOException {
    PaimonFixture table = FormatVersion1.paimon(name, folder);
    assertThat(table.open().writer().guards().dangers()).isEmpty();
    table.dropTags();
    assertThat(table.open().writer().guards().dangers())
        .isNotEmpty()
        .allMatch(text -> text.contains("is gone"));
    PaimonFixture doomed = new PaimonFixture(Read.copy(folder, unsecured), "main");
    doomed.cleanUp();
    assertThatThrownBy(doomed::libraryLines).hasStackTraceContaining("FileNotFoundException");
    long head = table.head();

    table.open().writer().guards().secure().orElseThrow().write().run();

    assertThat(table.head()).isEqualTo(head + 1);
    assertThat(table.open().writer().guards().dangers()).isEmpty();
    assertThat(table.open().writer().guards().secure()).isEmpty();
    table.expireAllBut(3);
    table.cleanUp();
    assertThat(table.libraryLines()).containsExactlyInAnyOrderElementsOf(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "vectors", "changelog", "thrice"})
  void aNewRollbackDoesNotRestOnTheOldGuards(String name) throws IOException {
    PaimonFixture table = FormatVersion1.paimon(name, folder);
    long guarded = table.head();
    table.append(row(3, "c"));

    Rollbacks.to(folder, guarded);

    table.cleanUp();
    assertThat(table.libraryLines()).containsExactlyInAnyOrderElementsOf(ROWS);
  }

  @Test
  void aGuardedRollbackIsUndone() throws IOException {
    PaimonFixture table = FormatVersion1.paimon("append", folder);

    Rollbacks.undo(folder);

    table.dropTags();
    assertThat(table.open().writer().guards().dangers()).isEmpty();
    table.cleanUp();
    assertThat(table.libraryLines()).containsExactly("9|z|x");
  }

  @Test
  void aMissingSecondGuardIsStillSetAfterLaterCommits() throws IOException {
    PaimonFixture table = FormatVersion1.paimon("append", folder);
    table.table().deleteTag(table.open().writer().guards().list().get(1).tag());
    table.append(row(3, "c"));

    table.open().writer().unfinished().get(0).write().run();

    assertThat(table.open().writer().guards().list())
        .map(guard -> guard.snapshot().number())
        .containsExactly(1L, 3L);
  }

  @Test
  void guardsAreReleasedOnlyOnceNothingLiesBeforeOrBetween() throws IOException {
    PaimonFixture table = FormatVersion1.paimon("thrice", folder);
    assertThat(table.open().writer().guards().list())
        .hasSize(6)
        .allMatch(guard -> guard.heldBecause().contains("have not all expired"));
    table.expireAllBut(1);
    assertThat(table.open().writer().guards().list().get(0).heldBecause())
        .contains("the tag before-rollback-2 lies between");
    table.table().deleteTag("before-rollback-2");

    table.open().writer().guards().release().orElseThrow().write().run();

    assertThat(Folders.names(folder.resolve("tag"))).isEmpty();
    table.cleanUp();
    assertThat(table.libraryLines()).containsExactlyInAnyOrderElementsOf(ROWS);
  }

  @Test
  void changelogsThatOutliveTheirSnapshotsHoldTheGuards(@TempDir Path copy) throws IOException {
    PaimonFixture table = FormatVersion1.paimon("changelog", folder);
    table.append(row(3, "c"));
    table.expireAllBut(1);
    assertThat(table.open().writer().guards().list())
        .hasSize(2)
        .allMatch(guard -> guard.heldBecause().contains("changelogs before 3"));
    PaimonFixture unguarded = new PaimonFixture(Read.copy(folder, copy), "main");
    unguarded.dropTags();
    assertThat(unguarded.open().writer().guards().dangers()).hasSize(1);

    table.expireChangelogs();
    table.open().writer().guards().release().orElseThrow().write().run();

    table.cleanUp();
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "2|b", "3|c");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBranchThatWasMadeAfterTheRollbackIsMadeSafeToo(boolean mainMovedOn) throws IOException {
    PaimonFixture main = FormatVersion1.paimon("append", folder);
    PaimonFixture dev = main.branchFrom(3, "dev");
    if (mainMovedOn) {
      main.overwrite(row(5, "e"));
    }
    List<String> onMain = main.libraryLines();
    main.open().writer().guards().list().forEach(guard -> main.table().deleteTag(guard.tag()));
    assertThat(main.open().writer().guards().dangers()).hasSize(1);

    main.open().writer().guards().secure().orElseThrow().write().run();

    assertThat(main.open().writer().guards().dangers()).isEmpty();
    main.cleanUp();
    dev.cleanUp();
    assertThat(dev.libraryLines()).containsExactlyInAnyOrderElementsOf(ROWS);
    assertThat(main.libraryLines()).isEqualTo(onMain);
  }

  @Test
  void theTagUnderABranchIsAGuardToo() throws IOException {
    PaimonFixture main = FormatVersion1.paimon("branch", folder);
    PaimonFixture dev = new PaimonFixture(folder, "dev");
    main.expireAllBut(1);
    assertThat(main.open().writer().guards().list())
        .singleElement()
        .matches(
            guard ->
                guard.tag().equals("base-of-dev") && guard.heldBecause().contains("share files"));

    main.open().writer().guards().secure().orElseThrow().write().run();

    assertThat(main.open().writer().guards().secure()).isEmpty();
    assertThat(main.open().writer().guards().release()).isEmpty();
    dev.expireAllBut(1);
    main.open().writer().guards().release().orElseThrow().write().run();
    assertThat(main.open().history().refs()).map(Ref::name).containsExactly("main", "dev");
    assertBothOutliveMaintenance(main, dev);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBranchWhoseTagIsGoneIsADangerUntilItIsMadeSafe(boolean onTheBranchToo) throws IOException {
    PaimonFixture main = FormatVersion1.paimon("branch", folder);
    PaimonFixture dev = new PaimonFixture(folder, "dev");
    assertThat(main.open().writer().guards().dangers()).isEmpty();
    main.dropTags();
    if (onTheBranchToo) {
      dev.dropTags();
    }
    assertThat(main.open().writer().guards().dangers())
        .singleElement()
        .asString()
        .contains("dev shares files with main");

    main.open().writer().guards().secure().orElseThrow().write().run();

    assertThat(main.open().writer().guards().dangers()).isEmpty();
    assertBothOutliveMaintenance(main, dev);
  }

  private static void assertBothOutliveMaintenance(PaimonFixture main, PaimonFixture dev)
      throws IOException {
    dev.expireAllBut(1);
    dev.cleanUp();
    assertThat(main.libraryLines()).containsExactlyInAnyOrderElementsOf(ROWS);
    main.overwrite(row(7, "g"));
    main.cleanUp();
    assertThat(dev.libraryLines()).containsExactlyInAnyOrder("1|a", "5|dev");
  }
}
