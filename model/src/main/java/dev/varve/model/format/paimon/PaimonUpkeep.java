package dev.varve.model.format.paimon;

import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.commit.PartlyWrittenException;
import dev.varve.model.rollback.Upkeep;
import dev.varve.model.storage.Disk;
import dev.varve.model.storage.NewFiles;
import dev.varve.model.table.Ref;
import java.io.IOException;
import java.nio.file.Path;
import java.security.Guard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.paimon.Snapshot;
import org.apache.paimon.utils.TagManager;
import org.jspecify.annotations.Nullable;

/** The steps that follow a rollback's snapshot, and the release of its guards. */
final class PaimonUpkeep implements Upkeep {
  private final PaimonTable table;
  private final PaimonFolder folder;
  private final List<Branch> branches;
  private final Branch main;
  private final List<Chore> unfinished;

  /**
   * @param branches main first
   */
  PaimonUpkeep(PaimonTable table, PaimonFolder folder, Collection<Branch> branches) {
    this.table = table;
    this.folder = folder;
    this.branches = List.copyOf(branches);
    this.main = this.branches.get(0);
    this.unfinished = findUnfinished();
  }

  /**
   * The schema comes last, so that a crash leaves the old rows under the newer schema, which reads.
   */
  static void complete(PaimonFolder folder, Branch branch, Snapshot rollback) throws Exception {
    missingGuard(branch, rollback)
        .ifPresent(guard -> tag(folder, branch.name(), rollback, guard.name(), null));
    Optional<SchemaRestore> schema = missingSchema(branch, rollback);
    if (schema.isPresent()) {
      schema.get().write(folder);
    }
  }

  /** Without a retention a tag is permanent, whatever the table's default. */
  static void tag(
      PaimonFolder folder,
      String branch,
      Snapshot snapshot,
      String name,
      @Nullable Duration retention) {
    tag(new NewFiles(folder.relocation()), folder, branch, snapshot, name, retention);
  }

  static void tag(
      NewFiles files,
      PaimonFolder folder,
      String branch,
      Snapshot snapshot,
      String name,
      @Nullable Duration retention) {
    new TagManager(new NewPaimonFiles(files), folder.root(), branch)
        .createTag(snapshot, name, retention, List.of(), false);
  }

  @Override
  public List<Chore> unfinished() {
    return unfinished;
  }

  private List<Chore> findUnfinished() {
    List<Chore> chores = new ArrayList<>();
    for (Branch branch : branches) {
      for (Branch.Stored stored : branch.live().values()) {
        Snapshot rollback = stored.snapshot();
        boolean guardMissing =
            missingGuard(branch, rollback)
                .filter(
                    guard ->
                        branch
                            .tags()
                            .containsKey(
                                new GuardTag(
                                        guard.target(),
                                        guard.rollback(),
                                        guard.key(),
                                        guard.target())
                                    .name()))
                .isPresent();
        String missing =
            missingSchema(branch, rollback).isPresent()
                ? "restoring the schema"
                : guardMissing ? "setting its second guard tag" : null;
        if (missing != null) {
          chores.add(
              new Chore(
                  branch.name(),
                  "The rollback in snapshot "
                      + rollback.id()
                      + " of "
                      + branch.name()
                      + " stopped before "
                      + missing
                      + ".",
                  () -> finish(branch, rollback)));
        }
      }
    }
    return chores;
  }

  @Override
  public List<Guard> guards() {
    Map<GuardTag, String> held = new HashMap<>();
    List<GuardTag> all =
        main.tags().entrySet().stream()
            .flatMap(tag -> GuardTag.parse(tag.getKey(), tag.getValue()).stream())
            .sorted(
                Comparator.comparingLong(GuardTag::rollback).thenComparingLong(GuardTag::guarded))
            .toList();
    // A guard that stays can hold others, so this runs until nothing changes.
    for (int known = -1; known != held.size(); ) {
      known = held.size();
      Set<String> going =
          all.stream()
              .filter(guard -> !held.containsKey(guard))
              .map(GuardTag::name)
              .collect(toSet());
      all.forEach(
          guard -> heldBecause(guard, going).ifPresent(reason -> held.putIfAbsent(guard, reason)));
    }
    return all.stream()
        .map(guard -> new Guard(guard.name(), main.id(guard.guarded()), held.get(guard)))
        .toList();
  }

  @Override
  public Optional<Chore> release() {
    List<Guard> free = guards().stream().filter(guard -> guard.heldBecause() == null).toList();
    return free.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Chore(
                Ref.MAIN,
                "Removes "
                    + Words.count(free.size(), "guard tag")
                    + " and no data. Files that only they held stay until Paimon's"
                    + " remove_orphan_files runs.",
                () -> remove(free)));
  }

  private Optional<String> heldBecause(GuardTag guard, Set<String> going) {
    if (main.live().isEmpty() || main.live().firstKey() < guard.rollback()) {
      return Optional.of("the snapshots before " + guard.rollback() + " have not all expired");
    }
    Optional<String> between =
        main.tags().entrySet().stream()
            .filter(
                tag ->
                    !going.contains(tag.getKey())
                        && tag.getValue() > guard.target()
                        && tag.getValue() < guard.rollback())
            .map(Map.Entry::getKey)
            .findFirst();
    return between
        .map(
            tag ->
                "the tag "
                    + tag
                    + " lies between snapshots "
                    + guard.target()
                    + " and "
                    + guard.rollback())
        .or(
            () ->
                branches.stream()
                    .skip(1)
                    .filter(branch -> branch.tags().containsKey(guard.name()))
                    .findFirst()
                    .map(branch -> "the branch " + branch.name() + " was made from it"));
  }

  /**
   * Only the tag files go. The library would also delete data, by the rule that the guards exist to
   * stop.
   */
  private void remove(List<Guard> guards) {
    folder.access().requireWritable();
    table.requireUnchanged();
    for (Guard guard : guards) {
      Path file = folder.tagFile(Ref.MAIN, guard.tag());
      try {
        Disk.delete(file);
      } catch (IOException e) {
        throw VarveException.explain(
            e,
            "Cannot remove " + file,
            "Guards that stay do no harm. Try again with write access.");
      }
    }
  }

  private void finish(Branch branch, Snapshot rollback) {
    folder.access().requireWritable();
    table.requireUnchanged();
    try {
      complete(folder, branch, rollback);
    } catch (Exception e) {
      throw new PartlyWrittenException(branch.id(rollback.id()), e);
    }
  }

  private static Optional<GuardTag> missingGuard(Branch branch, Snapshot rollback) {
    return PaimonMark.read(rollback)
        .filter(mark -> branch.name().equals(Ref.MAIN))
        .flatMap(mark -> mark.guardOn(rollback.id()))
        .filter(guard -> !branch.tags().containsKey(guard.name()));
  }

  /** Once anyone has changed the schema again or written under it, it is theirs. */
  private static Optional<SchemaRestore> missingSchema(Branch branch, Snapshot rollback) {
    return PaimonMark.read(rollback)
        .filter(
            mark ->
                mark.previousSchema() == branch.latestSchema().id()
                    && branch.live().higherKey(rollback.id()) == null)
        .map(mark -> new SchemaRestore(branch, branch.schema(rollback.schemaId())))
        .filter(SchemaRestore::isNeeded);
  }
}
