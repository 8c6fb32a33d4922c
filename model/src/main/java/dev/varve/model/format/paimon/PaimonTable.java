package dev.varve.model.format.paimon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.commit.Consent;
import dev.varve.model.commit.RefChange;
import dev.varve.model.commit.RefPlan;
import dev.varve.model.commit.TableMovedException;
import dev.varve.model.format.Tables;
import dev.varve.model.rollback.Chore;
import dev.varve.model.rollback.Guards;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.rollback.RollbackRoute;
import dev.varve.model.table.History;
import dev.varve.model.table.Ref;
import dev.varve.model.table.Schema;
import dev.varve.model.table.Selector;
import dev.varve.model.table.Selectors;
import dev.varve.model.table.Snapshot;
import dev.varve.model.table.SnapshotId;
import dev.varve.model.table.StateToken;
import dev.varve.model.table.Table;
import dev.varve.model.table.TableInfo;
import dev.varve.model.table.Version;
import dev.varve.model.values.Sql;
import dev.varve.model.write.BranchWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.paimon.schema.TableSchema;

/** A Paimon table with all its branches. */
final class PaimonTable implements Table {
  /** Few, since versions share no splits and each can have very many. */
  private static final int CACHED_VERSIONS = 4;

  private final PaimonFolder folder;
  private final List<BranchFiles> listing;
  private final Map<String, Branch> branches;
  private final TableInfo info;
  private final boolean pinned;
  private final History history;
  private final List<Chore> unfinished;
  private final PaimonGuards guards;
  private final Cache<List<Object>, PaimonContents> contents =
      Caffeine.newBuilder()
          .maximumSize(CACHED_VERSIONS)
          .softValues()
          .executor(Runnable::run)
          .build();

  PaimonTable(PaimonFolder folder, Path named) {
    this.folder = folder;
    this.listing = folder.list();
    BranchLoader loaded = new BranchLoader(folder, listing, named);
    this.branches = loaded.branches();
    this.pinned = loaded.pinned().isPresent();
    this.history = new PaimonHistory(branches.values()).build();
    this.info = describe(loaded);
    this.unfinished = new RollbackEnding(this, folder).unfinished(branches.values());
    this.guards = new PaimonGuards(this, folder, List.copyOf(branches.values()));
  }

  @Override
  public TableInfo info() {
    return info;
  }

  private TableInfo describe(BranchLoader loaded) {
    List<String> notices = new ArrayList<>(loaded.damage());
    Stream.of("scan.fallback-branch", "scan.primary-branch", "scan.fallback-snapshot-branch")
        .map(branch(Ref.MAIN).latestSchema().options()::get)
        .filter(Objects::nonNull)
        .forEach(
            other ->
                notices.add(
                    "Other engines mix partitions of the branch "
                        + other
                        + " into this table. Varve shows each branch on its own."));
    return new TableInfo(
        Tables.nameOf(folder.path()),
        "paimon",
        "Paimon",
        true,
        folder.path(),
        loaded.pinned().orElse(folder.path()),
        folder.access(),
        notices,
        loaded
            .pinned()
            .map(file -> "This is the earlier state in " + file.getFileName() + ".")
            .or(() -> folder.missingNewest(listing.get(0)))
            .orElse(null));
  }

  @Override
  public History history() {
    return history;
  }

  @Override
  public String state() {
    return StateToken.of(
        listing.toString(),
        branches.values().stream()
            .flatMap(branch -> branch.head().stream())
            .map(head -> head.deltaManifestList())
            .collect(joining())
            .getBytes(UTF_8));
  }

  @Override
  public Schema currentSchema(String branch) {
    return PaimonSchemas.translate(branch(branch).latestSchema());
  }

  @Override
  public Version resolve(Selector selector) {
    Snapshot found = Selectors.find(history, selector).orElse(null);
    Branch branch =
        branch(
            selector instanceof Selector.Head head
                ? head.branch()
                : requireNonNull(found).id().scope());
    org.apache.paimon.Snapshot snapshot =
        found == null ? null : branch.snapshot(found.id().number());
    boolean latest = selector instanceof Selector.Head || snapshot == null;
    TableSchema schema =
        latest ? branch.latestSchema() : branch.schema(requireNonNull(snapshot).schemaId());
    List<Object> key = List.of(branch.name(), snapshot == null ? -1 : snapshot.id(), schema.id());
    return new Version(
        found,
        latest ? currentSchema(branch.name()) : requireNonNull(found).schema(),
        contents.get(key, unused -> new PaimonContents(folder, branch.name(), snapshot, schema)));
  }

  @Override
  public Optional<Table> newer() {
    return pinned || isUnchanged()
        ? Optional.empty()
        : Optional.of(new PaimonTable(folder, folder.path()));
  }

  @Override
  public List<Chore> unfinished() {
    return info.notCurrent() == null ? unfinished : List.of();
  }

  @Override
  public Guards guards() {
    return info.notCurrent() == null ? guards : Guards.NONE;
  }

  @Override
  public RollbackPlan planRollback(RollbackRequest request, Progress progress) {
    RollbackRoute route = RollbackRoute.find(history, request);
    if (!route.target().id().scope().equals(route.branch())) {
      throw new VarveException(
          "That snapshot belongs to the branch "
              + route.target().id().scope()
              + ", and a Paimon branch can only go back to one of its own.",
          "Choose a snapshot of " + route.branch() + ".");
    }
    Branch branch = branch(route.branch());
    return new PaimonRollback(
        this, folder, branch, guards.endangeredByRollbacks(branch), request, route, progress);
  }

  @Override
  public Version underCurrentSchema(Snapshot snapshot, String branch) {
    if (!snapshot.id().scope().equals(branch)) {
      throw new VarveException(
          "Snapshot "
              + snapshot.id()
              + " belongs to the branch "
              + snapshot.id().scope()
              + ", and a Paimon branch can only be repaired from its own.",
          "Choose snapshots of " + branch + ".");
    }
    return new Version(
        snapshot,
        currentSchema(branch),
        new PaimonContents(
            folder,
            branch,
            branch(branch).snapshot(snapshot.id().number()),
            branch(branch).latestSchema()));
  }

  @Override
  public BranchWriter writer(String branch) {
    return new PaimonWriter(this, folder, branch(branch));
  }

  @Override
  public RefPlan planRef(RefChange change, Set<Consent> consents) {
    return new PaimonRefs(this, folder, branches, change.ref()).plan(change);
  }

  @Override
  public String sparkSource(Selector selector) {
    Optional<SnapshotId> past =
        selector instanceof Selector.Head
            ? Optional.empty()
            : Selectors.find(history, selector).map(Snapshot::id);
    String branch =
        selector instanceof Selector.Head head ? head.branch() : past.orElseThrow().scope();
    return Sql.sparkTable(info().name() + (branch.equals(Ref.MAIN) ? "" : "$branch_" + branch))
        + past.map(id -> " VERSION AS OF " + id).orElse("");
  }

  @Override
  public String sparkHistory() {
    return "SELECT * FROM " + Sql.sparkTable(info().name() + "$snapshots");
  }

  void requireUnchanged() {
    if (!isUnchanged()) {
      throw TableMovedException.sincePreview();
    }
  }

  private Branch branch(String name) {
    return requireNonNull(branches.get(name));
  }

  private boolean hasSameHeadOnDisk(Branch branch) {
    return branch
        .head()
        .map(
            head -> {
              try {
                return Files.readString(folder.snapshotFile(branch.name(), head.id()))
                    .contains(head.deltaManifestList());
              } catch (IOException gone) {
                return false;
              }
            })
        .orElse(true);
  }

  /** A head can be replaced under its old number, by Paimon's own rollback and a new commit. */
  private boolean isUnchanged() {
    return folder.list().equals(listing)
        && branches.values().stream().allMatch(this::hasSameHeadOnDisk);
  }
}
