package dev.varve.model.proofs;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.Repairs;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.Version;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.storage.DamagedFileException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One seeded history. No row is ever updated, so a row's id says which values it must have. */
final class RandomHistory {
  private static final int STEPS = 9;
  private static final List<String> ACTIONS =
      List.of(
          "append",
          "append",
          "delete",
          "overwrite",
          "schema change",
          "compaction",
          "tag",
          "branch",
          "rollback",
          "rollback",
          "undo",
          "revert",
          "expiry",
          "expiry");
  private static final List<List<String>> PAIMON_KINDS =
      List.of(
          List.of(),
          List.of("primary-key=id", "bucket=1"),
          List.of("primary-key=id"),
          List.of("deletion-vectors.enabled=true"),
          List.of("primary-key=id", "deletion-vectors.enabled=true"),
          List.of(
              "row-tracking.enabled=true",
              "file-index.bloom-filter.columns=name",
              "file-index.in-manifest-threshold=1b"),
          List.of("primary-key=id", "bucket=2", "changelog-producer=input"));
  private static final List<String> LONG_CHANGELOGS =
      List.of("snapshot.num-retained.max=100", "changelog.num-retained.max=200");
  private static final List<String> PAIMON_ACTIONS =
      List.of(
          "dropping every tag", "changelog expiry", "orphan removal", "branch expiry", "rollback");

  private final int seed;
  private final Random random;
  private final Fixture table;
  private final Path folder;
  private final List<String> steps = new ArrayList<>();
  private final Map<SnapshotId, Model> snapshots = new HashMap<>();
  private final Map<String, List<Object>> refs = new HashMap<>();
  private final Set<SnapshotId> vacuumed = new HashSet<>();
  private Model main = Model.EMPTY;
  private Model beforeVarvesWrite;
  private Table open;
  private int next = 2;

  RandomHistory(Fixture.Format format, Path folder, int seed) {
    this.seed = seed;
    this.random = new Random(seed * 7919L);
    this.folder = folder;
    this.table =
        switch (format) {
          case ICEBERG -> IcebergFixture.create(folder, "format-version", "" + (1 + seed % 3));
          case PAIMON ->
              PaimonFixture.create(
                  folder,
                  Stream.concat(
                          PAIMON_KINDS.get(seed % PAIMON_KINDS.size()).stream(),
                          LONG_CHANGELOGS.stream().filter(unused -> seed % 4 < 2))
                      .toArray(String[]::new));
          case DELTA ->
              DeltaFixture.create(
                  folder,
                  "delta.enableInCommitTimestamps",
                  "" + (seed % 2 == 0),
                  "delta.enableRowTracking",
                  "" + (seed % 3 == 0));
        };
    record();
  }

  List<String> steps() {
    return steps;
  }

  void run() throws IOException {
    take("append");
    boolean paimon = table instanceof PaimonFixture;
    List<String> actions =
        Stream.concat(ACTIONS.stream(), PAIMON_ACTIONS.stream().filter(unused -> paimon)).toList();
    while (steps.size() < (paimon ? STEPS + PAIMON_ACTIONS.size() : STEPS)) {
      take(pick(actions));
    }
    assertAllReadRight();
    for (String action :
        paimon
            ? List.of(
                "dropping every tag",
                "expiry",
                "branch expiry",
                "changelog expiry",
                "orphan removal")
            : List.of("expiry")) {
      take(action);
    }
    if (seed % 2 == 0) {
      afterAParentInTheFuture();
    }
    assertAllReadRight();
  }

  @Override
  public String toString() {
    return "seed " + seed + ": " + steps;
  }

  private void take(String action) throws IOException {
    steps.add(action);
    boolean applies =
        switch (action) {
          case "append" ->
              write(
                  () -> {
                    Model more = fresh();
                    table.append(more.values());
                    return plus(main.rows().stream(), more.rows().stream());
                  });
          case "overwrite" ->
              write(
                  () -> {
                    Model others = fresh();
                    table.overwrite(others.values());
                    return others;
                  });
          case "delete" -> main.rows().size() > 1 && write(this::delete);
          case "compaction" ->
              !main.rows().isEmpty()
                  && write(
                      () -> {
                        table.compact(main.values());
                        return main;
                      });
          case "schema change" -> write(this::changeSchema);
          case "tag" -> name(Ref.Kind.TAG);
          case "branch" -> name(Ref.Kind.BRANCH);
          case "rollback" -> rollBack();
          case "undo" -> undo();
          case "revert" -> revert();
          case "expiry" -> expire();
          default -> maintain((PaimonFixture) table, action);
        };
    if (applies) {
      record();
    } else {
      steps.remove(steps.size() - 1);
    }
  }

  private interface Change {
    Model make() throws IOException;
  }

  private boolean write(Change change) throws IOException {
    main = change.make();
    beforeVarvesWrite = null;
    return true;
  }

  private Model delete() throws IOException {
    Object id = pick(main.rows()).get(0);
    Model rest = main.withRows(main.rows().stream().filter(row -> !row.get(0).equals(id)));
    table.delete((Integer) id, rest.values());
    return rest;
  }

  private Model changeSchema() {
    Model.Column last = main.columns().get(main.columns().size() - 1);
    Stream<Model.Column> others = main.columns().stream().filter(column -> !column.equals(last));
    int choice = last.id() < 2 || table instanceof DeltaFixture ? 0 : random.nextInt(3);
    Model.Column added = new Model.Column(choice == 0 ? next : last.id(), "c" + next++);
    switch (choice) {
      case 0 -> table.addColumn(added.name());
      case 1 -> table.renameColumn(last.name(), added.name());
      default -> table.dropColumn(last.name());
    }
    return main.withColumns(
        choice == 0
            ? Stream.concat(main.columns().stream(), Stream.of(added))
            : choice == 1 ? Stream.concat(others, Stream.of(added)) : others);
  }

  /** Creates a ref, on a branch with a row of its own, or now and then deletes one. */
  private boolean name(Ref.Kind kind) {
    if (!open.info().hasBranches()) {
      return false;
    }
    Optional<Ref> old =
        open.history().refs().stream()
            .filter(ref -> ref.kind() == kind && refs.containsKey(ref.name()))
            .findFirst();
    if (old.isPresent() && random.nextBoolean()) {
      open.writer().planRef(new RefChange(old.get(), true), Set.of()).commit();
      refs.remove(old.get().name());
      return true;
    }
    Snapshot at = pick(onMain());
    String name = "r" + next++;
    open.writer().planRef(new RefChange(new Ref(name, kind, at.id()), false), Set.of()).commit();
    List<Object> ids =
        new ArrayList<>(snapshots.get(at.id()).rows().stream().map(row -> row.get(0)).toList());
    if (kind == Ref.Kind.BRANCH) {
      int width = table.open().currentSchema(name).columns().size();
      table.appendTo(
          name,
          List.of(
              Stream.concat(Stream.of(next, "b"), Stream.generate(() -> null))
                  .limit(width)
                  .toList()));
      ids.add(next++);
    }
    refs.put(name, ids);
    return true;
  }

  private boolean rollBack() {
    List<Snapshot> targets =
        onMain().stream().filter(snapshot -> !snapshot.equals(head())).toList();
    if (targets.isEmpty()) {
      return false;
    }
    Snapshot target = pick(targets);
    Rollbacks.to(folder, target.id().number());
    return byVarve(snapshots.get(target.id()));
  }

  private boolean undo() {
    if (beforeVarvesWrite == null || !isReadable(head().predecessor())) {
      return false;
    }
    Rollbacks.undo(folder);
    return byVarve(beforeVarvesWrite);
  }

  /** Only among commits of the present columns, where a row has but one spelling. */
  private boolean revert() {
    Snapshot commit = pick(open.history().lineage(head().id()));
    Model after = snapshots.get(commit.id());
    Model before = snapshots.get(commit.predecessor());
    // Under row tracking Paimon's rows are not written again, so a revert can be refused.
    if ((table instanceof PaimonFixture paimon && paimon.table().coreOptions().rowTrackingEnabled())
        || !isReadable(commit.id())
        || !isReadable(commit.predecessor())
        || !before.columns().equals(main.columns())
        || !after.columns().equals(main.columns())) {
      return false;
    }
    Model reverted =
        plus(
            main.notIn(after.withRows(after.notIn(before))),
            before.withRows(before.notIn(after)).notIn(main));
    if (reverted.equals(main)) {
      return false;
    }
    Repairs.commit(folder, Repairs.of(folder, commit.id().number(), "id"));
    return byVarve(reverted);
  }

  private boolean expire() throws IOException {
    int kept = 1 + random.nextInt(3);
    table.expireAllBut(kept);
    if (table instanceof DeltaFixture) {
      open.history().snapshots().stream()
          .map(Snapshot::id)
          .filter(id -> id.number() <= head().id().number() - kept)
          .forEach(vacuumed::add);
    }
    assertThat(table.libraryLines()).containsExactlyInAnyOrderElementsOf(main.lines());
    return true;
  }

  private boolean maintain(PaimonFixture paimon, String action) throws IOException {
    switch (action) {
      case "dropping every tag" -> {
        paimon.dropTags();
        refs.keySet().retainAll(open.history().branches());
      }
      case "changelog expiry" -> paimon.expireChangelogs();
      case "orphan removal" -> paimon.removeOrphans();
      default ->
          open.history().branches().stream()
              .skip(1)
              .forEach(branch -> new PaimonFixture(folder, branch).expireAllBut(1));
    }
    assertThat(table.libraryLines()).containsExactlyInAnyOrderElementsOf(main.lines());
    return true;
  }

  /** Other writers fail until their clocks catch up, so only Varve goes on. */
  private void afterAParentInTheFuture() throws IOException {
    take("append");
    Duration ahead = seed % 4 == 0 ? Duration.ofSeconds(30) : Duration.ofMinutes(10);
    table.dateHead(Instant.now().plus(ahead));
    steps.add("parent " + ahead.toSeconds() + " s ahead");
    record();
    for (String action : List.of("revert", "rollback", "undo")) {
      Snapshot parent = head();
      take(action);
      assertThat(head().equals(parent) || head().time().isAfter(parent.time())).isTrue();
    }
  }

  private boolean byVarve(Model state) {
    beforeVarvesWrite = main;
    main = state;
    return true;
  }

  private void record() {
    open = table.open();
    open.history().snapshots().stream()
        .filter(snapshot -> "main".equals(snapshot.branch()) && !isHalf(snapshot))
        .forEach(snapshot -> snapshots.putIfAbsent(snapshot.id(), main));
    assertReads(open.resolve(Selector.LATEST), main);
  }

  /** Its rows show only in the compaction that came with it. */
  private boolean isHalf(Snapshot snapshot) {
    return table instanceof PaimonFixture && snapshot.intermediate() != null;
  }

  private void assertAllReadRight() {
    for (Snapshot snapshot : open.history().snapshots()) {
      try {
        Version version = open.resolve(Selector.of(snapshot.id()));
        if (snapshots.containsKey(snapshot.id())) {
          assertReads(version, snapshots.get(snapshot.id()));
        } else {
          assertThat(Read.lines(version)).doesNotHaveDuplicates();
        }
      } catch (DamagedFileException e) {
        assertThat(vacuumed).as(e.getMessage()).contains(snapshot.id());
      }
    }
    refs.forEach(
        (name, ids) ->
            assertThat(Read.rows(open.resolve(Selectors.parse(open.history(), name))))
                .as(name)
                .map(row -> row.get(0))
                .containsExactlyInAnyOrderElementsOf(ids));
  }

  private static void assertReads(Version version, Model expected) {
    assertThat(version.schema().names()).isEqualTo(expected.names());
    assertThat(Read.lines(version)).containsExactlyInAnyOrderElementsOf(expected.lines());
  }

  private List<Snapshot> onMain() {
    return open.history().snapshots().stream()
        .filter(snapshot -> isReadable(snapshot.id()))
        .toList();
  }

  private boolean isReadable(SnapshotId id) {
    return snapshots.containsKey(id)
        && !vacuumed.contains(id)
        && open.history().find(id).isPresent();
  }

  private Snapshot head() {
    return open.history().head("main").orElseThrow();
  }

  private Model fresh() {
    return main.withRows(
        IntStream.rangeClosed(0, random.nextInt(3))
            .map(unused -> next++)
            .mapToObj(
                id ->
                    main.columns().stream()
                        .collect(
                            toMap(
                                Model.Column::id,
                                column ->
                                    column.id() == 0
                                        ? (Object) id
                                        : "v" + id + "." + column.id()))));
  }

  private Model plus(Stream<Map<Integer, Object>> some, Stream<Map<Integer, Object>> more) {
    return main.withRows(Stream.concat(some, more));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
