package dev.varve.model.format.paimon.write;

import static java.util.stream.Collectors.toSet;

import dev.varve.model.api.rollback.Guards;
import dev.varve.model.format.paimon.metadata.Branch;
import dev.varve.model.format.paimon.metadata.GuardTag;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import dev.varve.model.format.paimon.metadata.PaimonMark;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;

/**
 * The rollbacks on main that brought files back under their old names. Maintenance deletes those
 * files, unless both guard tags stay for as long as anything lies between target and rollback.
 */
final class GuardedRollbacks {
  private final PaimonFolder folder;
  private final List<Branch> branches;
  private final Branch main;
  private final PastFiles past;
  private final NavigableMap<Long, Snapshot> changelogs;
  private final List<GuardTag> present;

  /** By the guard on each one's target, whether or not that is still there. */
  private final List<GuardTag> open;

  /**
   * @param branches main first
   */
  GuardedRollbacks(PaimonFolder folder, List<Branch> branches) {
    this.folder = folder;
    this.branches = branches;
    this.main = branches.get(0);
    this.past = new PastFiles(folder, main);
    this.changelogs = past.changelogs();
    this.present =
        main.tags().entrySet().stream()
            .flatMap(tag -> GuardTag.parse(tag.getKey(), tag.getValue()).stream())
            .sorted(
                Comparator.comparingLong(GuardTag::rollback).thenComparingLong(GuardTag::guarded))
            .toList();
    Stream<GuardTag> marked =
        Stream.concat(
                main.known().values().stream().map(Branch.Stored::snapshot),
                changelogs.values().stream())
            .flatMap(
                snapshot ->
                    PaimonMark.read(snapshot)
                        .flatMap(mark -> mark.guardOn(mark.target()))
                        .stream());
    this.open =
        Stream.concat(
                marked,
                present.stream()
                    .map(guard -> guard.guarded() == guard.target() ? guard : guard.partner()))
            .distinct()
            .filter(
                guard ->
                    guard.target() < guard.rollback()
                        && !(between(main.known(), guard).isEmpty()
                            && between(changelogs, guard).isEmpty()))
            .toList();
  }

  /**
   * The files that only guards keep, in any branch that has them. It reads manifests, if there are
   * any.
   */
  Set<String> doomed() {
    return open.stream().flatMap(guard -> doomed(guard).stream()).collect(toSet());
  }

  List<String> dangers() {
    return open.stream()
        .filter(guard -> !present.contains(guard) || !present.contains(guard.partner()))
        .filter(guard -> isInAHead(doomed(guard)))
        .map(
            guard ->
                "A guard tag of the rollback in snapshot "
                    + guard.rollback()
                    + " is gone, so Paimon's expiry can delete files that the table's rows are in.")
        .toList();
  }

  List<Guards.Guard> guards() {
    Map<GuardTag, String> held = new HashMap<>();
    // A guard that stays can hold others, so this runs until nothing changes.
    for (int known = -1; known != held.size(); ) {
      known = held.size();
      Set<String> going =
          present.stream()
              .filter(guard -> !held.containsKey(guard))
              .map(GuardTag::name)
              .collect(toSet());
      present.forEach(
          guard -> heldBecause(guard, going).ifPresent(reason -> held.putIfAbsent(guard, reason)));
    }
    return present.stream()
        .map(
            guard ->
                new Guards.Guard(guard.name(), main.id(guard.guarded()), null, held.get(guard)))
        .toList();
  }

  /** A branch that was made after the rollback can hold its files when main no longer does. */
  private boolean isInAHead(Set<String> names) {
    return branches.stream()
        .anyMatch(branch -> !new PastFiles(folder, branch).inHead(names).isEmpty());
  }

  /** What leaves the table between target and rollback, and so is deleted sooner or later. */
  private Set<String> doomed(GuardTag guard) {
    Set<String> doomed = past.removedBy(between(changelogs, guard).values());
    for (Branch.Stored stored : between(main.known(), guard).values()) {
      Snapshot later = stored.snapshot();
      if (main.live().containsKey(later.id())) {
        doomed.addAll(past.removedBy(List.of(later)));
      }
      Map.Entry<Long, Branch.Stored> before = main.known().lowerEntry(later.id());
      if (before != null) {
        // Deleting a tag whose snapshot has expired takes all that its neighbours lack.
        Function<Snapshot, Set<String>> compared =
            main.live().containsKey(before.getKey()) ? past::indexNames : past::names;
        Set<String> left = compared.apply(before.getValue().snapshot());
        left.removeAll(compared.apply(later));
        doomed.addAll(left);
      }
    }
    return doomed;
  }

  private Optional<String> heldBecause(GuardTag guard, Set<String> going) {
    if (main.live().isEmpty() || main.live().firstKey() < guard.rollback()) {
      return Optional.of("the snapshots before " + guard.rollback() + " have not all expired");
    }
    if (!changelogs.headMap(guard.rollback()).isEmpty()) {
      return Optional.of("the changelogs before " + guard.rollback() + " have not all expired");
    }
    return main.tags().entrySet().stream()
        .filter(
            tag ->
                !going.contains(tag.getKey())
                    && tag.getValue() > guard.target()
                    && tag.getValue() < guard.rollback())
        .findFirst()
        .map(
            tag ->
                "the tag "
                    + tag.getKey()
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

  private static <T> Map<Long, T> between(NavigableMap<Long, T> byId, GuardTag guard) {
    return byId.subMap(guard.target(), false, guard.rollback(), false);
  }
}
