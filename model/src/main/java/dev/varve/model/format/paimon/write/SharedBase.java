package dev.varve.model.format.paimon.write;

import dev.varve.model.api.rollback.Guards;
import dev.varve.model.format.paimon.metadata.Branch;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A branch that began with main's own files. Each side's expiry deletes them under the other,
 * unless main has a tag on the snapshot that they share.
 *
 * @param tag "base-of-NAME", if Varve made the branch; the branch has a copy of it
 */
public record SharedBase(PastFiles main, PastFiles branch, long snapshot, @Nullable String tag) {

  static Optional<SharedBase> of(PaimonFolder folder, Branch main, Branch branch) {
    PastFiles ofMain = new PastFiles(folder, main);
    PastFiles ofBranch = new PastFiles(folder, branch);
    return Stream.of(branch, main)
        .flatMap(side -> side.tags().entrySet().stream())
        .filter(tag -> branch.isBaseTag(tag.getKey()))
        .findFirst()
        .map(tag -> new SharedBase(ofMain, ofBranch, tag.getValue(), tag.getKey()))
        .or(
            () ->
                branch.sharedSnapshot(main).map(id -> new SharedBase(ofMain, ofBranch, id, null)));
  }

  /** A branch that another engine made is its own affair for as long as its tag is there. */
  boolean isGuarded() {
    return tag != null || !isTagged();
  }

  /** The files in each side's head that the other side can delete. */
  Map<Branch, Set<String>> endangered() {
    Set<String> shared = shared();
    return Map.of(main.branch(), main.inHead(shared), branch.branch(), branch.inHead(shared));
  }

  Optional<String> danger() {
    return isTagged() || endangered().values().stream().allMatch(Set::isEmpty)
        ? Optional.empty()
        : Optional.of(
            "The branch "
                + branch.branch().name()
                + " shares files with main, and "
                + (tag == null ? "the tag that it was made from" : "its guard tag " + tag)
                + " is gone, so Paimon's expiry on one can delete the other's rows.");
  }

  /**
   * @param others all branches but main
   */
  Optional<Guards.Guard> guard(List<Branch> others) {
    return Optional.ofNullable(tag)
        .filter(name -> main.branch().tags().containsKey(name))
        .map(
            name ->
                new Guards.Guard(
                    name,
                    main.branch().id(snapshot),
                    branch.branch().name(),
                    heldBecause(name, others).orElse(null)));
  }

  private Optional<String> heldBecause(String name, List<Branch> others) {
    Branch side = branch.branch();
    Set<String> held = branch.namesOfFirst(side.live().values());
    held.addAll(branch.removedBy(branch.changelogs().values()));
    side.tags().entrySet().stream()
        .filter(other -> !other.getKey().equals(name))
        .forEach(other -> held.addAll(branch.names(side.snapshot(other.getValue()))));
    if (!Collections.disjoint(held, shared())) {
      return Optional.of("snapshots of the branch " + side.name() + " share files with main");
    }
    return others.stream()
        .filter(other -> !other.equals(side) && other.tags().containsKey(name))
        .findFirst()
        .map(other -> "the branch " + other.name() + " was made from it");
  }

  private boolean isTagged() {
    return main.branch().tags().containsValue(snapshot);
  }

  /**
   * A file is held for one run of snapshots, so those nearest to the base have all that is left.
   */
  private Set<String> shared() {
    NavigableMap<Long, Branch.Stored> known = main.branch().known();
    Set<String> ofMain = main.namesOfFirst(known.tailMap(snapshot).values());
    ofMain.addAll(main.namesOfFirst(known.headMap(snapshot, false).descendingMap().values()));
    ofMain.addAll(main.removedBy(main.changelogs().values()));
    Set<String> ofBranch = branch.namesOfFirst(branch.branch().known().values());
    ofBranch.addAll(branch.removedBy(branch.changelogs().values()));
    ofBranch.retainAll(ofMain);
    return ofBranch;
  }
}
