package dev.varve.views.table;

import dev.varve.model.Times;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.Stop;
import dev.varve.views.timeline.Timeline;
import java.time.ZoneId;
import java.util.Optional;

/** The strip that says which state of the table is in view, and the step that it offers. */
public record Banner(String text, Banner.Offer offer) {
  public enum Offer {
    BACK_TO_LATEST,
    UNDO,
    FOLLOW,
    NONE
  }

  /** Empty for the latest state of main, unless that is a write by Varve which can be undone. */
  static Optional<Banner> of(Timeline timeline, Stop stop, ZoneId zone) {
    Snapshot snapshot = stop.snapshot();
    if (snapshot == null) {
      return Optional.empty();
    }
    if (!stop.equals(timeline.latest(stop.branch()))) {
      return Optional.of(
          new Banner(
              Texts.of(
                  "table.past",
                  snapshot.id().brief(),
                  Times.full(snapshot.time(), zone),
                  standing(timeline, stop, snapshot)),
              Offer.BACK_TO_LATEST));
    }
    Snapshot.RollbackMark mark = snapshot.rollback();
    if (mark != null && timeline.history().find(mark.previousHead()).isPresent()) {
      boolean undo =
          timeline
              .history()
              .find(mark.previousHead())
              .map(Snapshot::rollback)
              .filter(before -> before.previousHead().equals(mark.target()))
              .isPresent();
      String time = Times.full(snapshot.time(), zone);
      String text =
          undo
              ? Texts.of("table.rollbackUndone", stop.branch(), time)
              : Texts.of("table.rolledBack", stop.branch(), mark.target().brief(), time);
      return Optional.of(
          new Banner(
              mark.reason() == null ? text : text + " “" + ValueText.oneLine(mark.reason()) + "”",
              Offer.UNDO));
    }
    if (snapshot.write().isPresent() && timeline.history().find(snapshot.parent()).isPresent()) {
      return Optional.of(
          new Banner(
              Texts.of(
                      "table.written",
                      stop.branch(),
                      Times.full(snapshot.time(), zone),
                      snapshot.describe().replace("  ", " "))
                  + snapshot
                      .reason()
                      .map(reason -> " “" + ValueText.oneLine(reason) + "”")
                      .orElse(""),
              Offer.UNDO));
    }
    return stop.branch().equals(Ref.MAIN)
        ? Optional.empty()
        : Optional.of(new Banner(Texts.of("table.branch", stop.branch()), Offer.BACK_TO_LATEST));
  }

  private static String standing(Timeline timeline, Stop stop, Snapshot snapshot) {
    if (timeline.isUndone(stop)) {
      return Texts.of(
          timeline.history().isRolledBack(snapshot.id()) ? "table.undone" : "table.reverted");
    }
    if (snapshot.branch() == null) {
      return Texts.of("table.detached");
    }
    int later = timeline.history().commitsBehind(snapshot.id(), stop.branch());
    return later == 0
        ? Texts.of("table.beforeSchemaChange")
        : Texts.of("table.behind", Texts.count(later, "commit"), stop.branch());
  }
}
