package dev.varve.model.format.paimon;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Words;
import dev.varve.model.api.Tables;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.Access;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.Version;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.storage.Faults;
import dev.varve.model.storage.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.paimon.schema.SchemaChange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A rollback or a branch needs no care afterwards. */
class RelinkingTest {
  private static final String FILE_INDEX =
      "file-index.bloom-filter.columns=name file-index.in-manifest-threshold=1b";

  @TempDir Path folder;

  static Stream<String> kinds() {
    return Stream.of(
        "file.format=avro",
        "row-tracking.enabled=true",
        "row-tracking.enabled=true data-evolution.enabled=true",
        "deletion-vectors.enabled=true",
        "partition=id file.format=orc",
        FILE_INDEX,
        "changelog.num-retained.min=20 changelog.num-retained.max=20 snapshot.num-retained.max=10",
        "primary-key=id bucket=2",
        "primary-key=id bucket=-1",
        "primary-key=id bucket=-1 deletion-vectors.enabled=true index-file-in-data-file-dir=true",
        "primary-key=id bucket=1 deletion-vectors.enabled=true " + FILE_INDEX,
        "primary-key=id bucket=1 deletion-vectors.enabled=true pk-btree.index.columns=name",
        "primary-key=id bucket=1 merge-engine=partial-update",
        "primary-key=id bucket=1 merge-engine=first-row changelog-producer=lookup",
        "primary-key=id bucket=1 merge-engine=aggregation fields.name.aggregate-function=listagg");
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aRollbackOutlivesAllMaintenance(String options) throws IOException {
    PaimonFixture table = PaimonFixture.create(folder, options.split(" ", -1));
    table.append(row(1, "a"), row(2, "b"), row(3, "kept"));
    long good = table.append(row(1, "c"), row(2, null));
    List<String> expected = table.libraryLines();
    table.overwrite(row(1, "z"));
    List<String> overwritten = table.libraryLines();

    Version past = table.open().resolve(Read.id(good));
    assertThat(Read.lines(past)).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    assertThat(Scans.count(past.splits(), new Progress())).isEqualTo(expected.size());
    Rollbacks.to(folder, good);
    assertThat(table.table().tagManager().allTagNames()).isEmpty();
    Rollbacks.undo(folder);
    assertThat(table.libraryLines()).containsExactlyInAnyOrderElementsOf(overwritten);
    Rollbacks.undo(folder);

    for (int kept = 5; kept > 0; kept--) {
      table.expireAllBut(kept);
    }
    table.cleanUp();
    assertThat(table.open().resolve(Selector.LATEST).contents().neededFiles())
        .allMatch(Files::exists);
    table.append(row(7, "g"));
    assertThat(table.libraryLines())
        .containsAll(expected)
        .contains("7|g")
        .hasSize(expected.size() + 1);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void aBranchAndMainOutliveEachOthersMaintenance(String options) throws IOException {
    PaimonFixture main = PaimonFixture.create(folder, options.split(" ", -1));
    main.append(row(1, "a"), row(2, "b"));
    long base = main.append(row(2, "c"));
    List<String> atBase = main.libraryLines();
    PaimonFixture dev = branch(main, base, "dev");
    PaimonFixture idle = branch(main, base, "idle");
    assertThat(main.open().history().head("idle").orElseThrow().parent().scope()).isEqualTo("main");
    long good = dev.append(row(1, "c"));
    List<String> expected = dev.libraryLines();
    dev.addColumn("extra");
    dev.overwrite(row(1, "z", "x"));

    Rollbacks.plan(folder, RollbackRequest.to(new Selector.Id(good, "dev")).on("dev"))
        .commit(CommitOptions.NONE);

    dev.cleanUp();
    assertThat(main.libraryLines()).containsExactlyInAnyOrderElementsOf(atBase);
    main.overwrite(row(1, "y"));
    main.cleanUp();
    assertThat(dev.libraryLines()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(idle.libraryLines()).containsExactlyInAnyOrderElementsOf(atBase);
  }

  @Test
  void filesThatTheHeadHoldsStayAndTheOthersAreLinksThatLookNew() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder, "partition=id");
    long good = table.append(row(1, "a"), row(2, "b"));
    table.overwrite(row(2, "z"));
    List<Path> before = dataFiles(table, good);
    Files.setLastModifiedTime(before.get(1), FileTime.fromMillis(0));

    RollbackPlan plan = Rollbacks.plan(folder, good);
    List<Path> after = dataFiles(table, plan.commit(CommitOptions.NONE).snapshot().number());

    assertThat(plan.preview().checks())
        .anyMatch(
            check ->
                check.text().contains("1 file (" + Words.size(Folders.size(before.get(1))) + ")"));
    assertThat(after.get(0)).isEqualTo(before.get(0));
    assertThat(after.get(1)).isNotEqualTo(before.get(1));
    assertThat(Files.isSameFile(after.get(1), before.get(1))).isTrue();
    assertThat(Files.getLastModifiedTime(after.get(1)).toMillis()).isPositive();
  }

  @Test
  void aFileThatCannotBeLinkedIsCopied() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder);
    long good = table.append(row(1, "a"));
    table.overwrite(row(2, "b"));

    try (Faults faults =
        Faults.watching(
            (operation, file) -> {
              if (operation.equals("alias")) {
                throw new UnsupportedOperationException();
              }
            })) {
      Rollbacks.to(folder, good);
    }

    assertThat(
            Files.isSameFile(dataFiles(table, good).get(0), dataFiles(table, table.head()).get(0)))
        .isFalse();
    table.cleanUp();
    assertThat(table.libraryLines()).containsExactly("1|a");
  }

  @Test
  void aFileAtAnExternalPathIsCopiedInAndLeftAlone(@TempDir Path outside) throws IOException {
    PaimonFixture table =
        PaimonFixture.create(
            folder,
            "data-file.external-paths=file://" + outside,
            "data-file.external-paths.strategy=round-robin");
    long good = table.append(row(1, "a"));
    table.overwrite(row(2, "b"));
    List<String> stamps = Read.files(outside).stream().map(Folders::stamp).toList();

    Rollbacks.commit(Tables.open(folder, new Access(List.of(outside), null)), good);

    assertThat(Read.files(outside)).hasSize(2).map(Folders::stamp).isEqualTo(stamps);
    table.cleanUp();
    assertThat(table.libraryLines()).containsExactly("1|a");
  }

  @Test
  void rowIdsComeBackAndAreNeverGivenTwice() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder, "row-tracking.enabled=true");
    long good = table.append(row(1, "a"), row(2, "b"));
    table.overwrite(row(3, "c"));

    Rollbacks.to(folder, good);
    table.append(row(4, "d"));

    assertThat(table.table().store().newScan().plan().files())
        .map(entry -> entry.file().firstRowId())
        .containsExactlyInAnyOrder(0L, 3L);
  }

  @Test
  void aHeadWhoseManifestsAreGoneCanBeLeft() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder);
    long good = table.append(row(1, "a"));
    long bad = table.append(row(2, "b"));
    Files.delete(
        folder.resolve("manifest").resolve(table.table().snapshot(bad).deltaManifestList()));

    Rollbacks.to(folder, good);

    table.cleanUp();
    assertThat(table.libraryLines()).containsExactly("1|a");
  }

  @Test
  void optionsThatNameColumnsGoBackWithThem() throws IOException {
    PaimonFixture table =
        PaimonFixture.create(folder, "bucket=1", "bucket-key=id", "file-index.bitmap.columns=name");
    long good = table.append(row(1, "a"));
    Map<String, String> then = table.table().schema().options();
    table.renameColumn("id", "number");
    table.addColumn("extra");
    new TreeMap<>(
            Map.of(
                "file-index.bitmap.columns",
                "name,extra",
                "file-index.bloom-filter.columns",
                "extra,name",
                "file-index.bloom-filter.name.fpp",
                "0.5",
                "parquet.bloom.filter.enabled#extra",
                "true",
                "orc.bloom.filter.columns",
                "name",
                "fields.name.stats-mode",
                "none",
                "fields.extra.stats-mode",
                "none"))
        .forEach((key, value) -> table.alter(SchemaChange.setOption(key, value)));
    table.append(row(2, "b", "x"));
    Map<String, String> now = table.table().schema().options();

    Rollbacks.to(folder, good);
    assertThat(table.table().schema().options())
        .containsAllEntriesOf(then)
        .containsKeys("orc.bloom.filter.columns", "fields.name.stats-mode")
        .hasSize(then.size() + 2);
    Rollbacks.undo(folder);
    assertThat(table.table().schema().options()).isEqualTo(now);
    Rollbacks.undo(folder);
    table.append(row(3, "c"));
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "3|c");
  }

  private PaimonFixture branch(PaimonFixture main, long base, String name) {
    main.open()
        .writer()
        .planRef(
            new RefChange(new Ref(name, Ref.Kind.BRANCH, new SnapshotId("main", base)), false),
            Set.of())
        .commit();
    return new PaimonFixture(folder, name);
  }

  private List<Path> dataFiles(PaimonFixture table, long snapshot) {
    return table.open().resolve(Read.id(snapshot)).contents().files().stream()
        .map(file -> folder.resolve(file.path()))
        .toList();
  }
}
