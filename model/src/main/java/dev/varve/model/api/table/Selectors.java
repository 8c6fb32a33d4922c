package dev.varve.model.api.table;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the snapshot that a selector names, or says why there is none. */
public final class Selectors {
  private static final String TAG_PREFIX = "tag:";

  private Selectors() {}

  /** Empty only for the head of a table that has no snapshot on main. */
  public static Optional<Snapshot> find(History history, Selector selector) {
    if (selector instanceof Selector.Head head) {
      requireBranch(history, head.branch());
      return history.head(head.branch());
    }
    if (selector instanceof Selector.Id id) {
      requireBranch(history, id.branch());
      return Optional.of(byId(history, id).orElseThrow(() -> unknownId(history, id)));
    }
    if (selector instanceof Selector.Tag tag) {
      requireBranch(history, tag.branch());
      return Optional.of(
          history
              .tagged(tag.name(), tag.branch())
              .orElseThrow(() -> unknownTag(history, tag.name())));
    }
    return Optional.of(asOf(history, (Selector.AsOf) selector));
  }

  /** Reads an id, a tag, a branch, {@code BRANCH@ID} or {@code tag:NAME}. */
  public static Selector parse(History history, String text) {
    List<Selector> readings = new ArrayList<>();
    if (history.branches().contains(text)) {
      readings.add(new Selector.Head(text));
    }
    if (history.tagged(text, Ref.MAIN).isPresent()) {
      readings.add(new Selector.Tag(text));
    }
    int at = text.lastIndexOf('@');
    Optional<Selector.Id> id =
        Words.pastedNumber(text.substring(at + 1))
            .map(number -> new Selector.Id(number, at < 0 ? Ref.MAIN : text.substring(0, at)));
    id.filter(named -> readings.isEmpty() || byId(history, named).isPresent())
        .ifPresent(readings::add);
    if (readings.size() > 1) {
      throw new VarveException(
          "\"" + text + "\" names more than one state of this table.",
          "Write tag:NAME for a tag, or BRANCH@ID for a snapshot.");
    }
    if (!readings.isEmpty()) {
      return readings.get(0);
    }
    if (text.startsWith(TAG_PREFIX)) {
      return new Selector.Tag(text.substring(TAG_PREFIX.length()));
    }
    throw new VarveException(
        "\"" + text + "\" is not a snapshot id, tag or branch of this table.",
        "Its branches are: " + String.join(", ", history.branches()) + ". " + tagsInWords(history));
  }

  public static void requireBranch(History history, String branch) {
    if (!history.branches().contains(branch)) {
      throw new VarveException(
          "This table has no branch \"" + branch + "\".",
          "Its branches are: " + String.join(", ", history.branches()) + ".");
    }
  }

  private static Optional<Snapshot> byId(History history, Selector.Id id) {
    return history
        .find(new SnapshotId(id.branch(), id.number()))
        .or(() -> history.find(SnapshotId.of(id.number())));
  }

  private static Snapshot asOf(History history, Selector.AsOf asOf) {
    requireBranch(history, asOf.branch());
    HeadLog log = history.log(asOf.branch());
    Optional<Snapshot> found = log.headAt(asOf.time()).flatMap(history::find);
    if (found.isPresent()) {
      return found.get();
    }
    String time = Times.exact(asOf.time(), asOf.zone());
    Instant earliest =
        log.entries().stream()
            .filter(entry -> history.find(entry.head()).isPresent())
            .map(HeadLog.Entry::since)
            .min(Comparator.naturalOrder())
            .orElseThrow(
                () ->
                    new VarveException(
                        "There is no snapshot as of " + time + ".",
                        "Nothing has been written to " + asOf.branch() + " yet."));
    if (asOf.time().isBefore(earliest)) {
      throw new VarveException(
          "The history of " + asOf.branch() + " does not reach back to " + time + ".",
          "Choose a time from " + Times.exact(earliest, asOf.zone()) + " on.");
    }
    throw new VarveException(
        "The snapshot that was the head of " + asOf.branch() + " at " + time + " has expired.",
        "Choose a later time, or a snapshot by its id. The earliest left is from "
            + Times.exact(earliest, asOf.zone())
            + ".");
  }

  private static VarveException unknownId(History history, Selector.Id id) {
    List<SnapshotId> longer =
        history.snapshots().stream()
            .map(Snapshot::id)
            .filter(other -> other.brief().equals(id.number() + "…"))
            .toList();
    if (!longer.isEmpty()) {
      return new VarveException(
          id.number() + " is only the start of a snapshot id.",
          "Give all of it: "
              + longer.stream().map(SnapshotId::toString).collect(joining(" or "))
              + ".");
    }
    List<Snapshot> all =
        history.snapshots().stream()
            .filter(snapshot -> List.of("", id.branch()).contains(snapshot.id().scope()))
            .toList();
    String problem =
        "This table has no snapshot " + id.number() + ": it has expired, or never existed.";
    if (all.isEmpty()) {
      return new VarveException(problem, "Nothing has been written to it yet.");
    }
    return new VarveException(
        problem,
        "Choose one of its "
            + Words.count(all.size(), "snapshot")
            + ", from "
            + withTime(all.get(0))
            + " to "
            + withTime(all.get(all.size() - 1))
            + ".");
  }

  private static String withTime(Snapshot snapshot) {
    return snapshot.id() + " (" + Times.full(snapshot.time(), Times.UTC) + ")";
  }

  private static VarveException unknownTag(History history, String name) {
    return new VarveException("This table has no tag \"" + name + "\".", tagsInWords(history));
  }

  private static String tagsInWords(History history) {
    List<String> tags =
        history.refs().stream().filter(ref -> !ref.isBranch()).map(Ref::name).distinct().toList();
    return tags.isEmpty() ? "It has no tags." : "Its tags are: " + String.join(", ", tags) + ".";
  }
}
