package dev.varve.views.table;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.Viewpoint;
import dev.varve.views.common.Context;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.Stop;
import dev.varve.views.timeline.Timeline;
import dev.varve.views.timeline.TimelineViewModel;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's slider where the time freeze and the default branch put it, until the user moves
 * it.
 */
public final class Following {
  private final TimelineViewModel timeline;
  private final Context context;
  private Timeline followed;
  private @Nullable Stop anchor;
  private @Nullable VarveException failure;
  private boolean explicit;

  Following(TimelineViewModel timeline, Context context) {
    this.timeline = timeline;
    this.context = context;
    this.followed = timeline.timeline();
    timeline.chosen().listen(() -> explicit = !timeline.stop(Handle.VIEW).equals(anchor));
    follow();
  }

  /**
   * Why the table shows nothing: it has no such time or branch. It never falls back to the latest.
   */
  public Optional<VarveException> failure() {
    return Optional.ofNullable(failure).filter(unused -> !explicit);
  }

  /** Gives up the user's own choice. */
  void resume() {
    explicit = false;
    follow();
  }

  /** For when the viewpoint has changed. */
  void follow() {
    followed = timeline.timeline();
    Selector selector = viewpoint().selectorFor(followed.table(), context.zone());
    try {
      Optional<Snapshot> found = followed.find(selector);
      anchor =
          selector instanceof Selector.Head head
              ? followed.latest(head.branch())
              : followed.stopOf(found.orElseThrow().id()).orElseThrow();
      failure = null;
    } catch (VarveException e) {
      anchor = null;
      failure = e;
    }
    if (!explicit) {
      timeline.place(anchor);
    }
  }

  /**
   * New commits leave the slider alone, unless the frozen time now means another snapshot, or none.
   */
  void tableChanged() {
    if (viewpoint().asOf() != null
        || failure != null
        || !timeline
            .timeline()
            .history()
            .branches()
            .contains(viewpoint().branchOf(followed.table()))) {
      follow();
    } else {
      anchor = timeline.timeline().latest(viewpoint().branchOf(followed.table()));
    }
  }

  /** The banner, with which of the two is in force put first. */
  Optional<Banner> banner(Optional<Banner> own) {
    Table table = timeline.timeline().table();
    if (!viewpoint().affects(table)) {
      return own;
    }
    String branch = viewpoint().branchOf(table);
    String wanted =
        Optional.ofNullable(viewpoint().asOf())
            .map(time -> Texts.of("viewpoint.frozen", branch, Times.full(time, context.zone())))
            .orElseGet(() -> Texts.of("viewpoint.defaultBranch", branch));
    Banner.Offer ownOffer = own.map(Banner::offer).orElse(Banner.Offer.NONE);
    boolean onAnchor = failure != null || timeline.stop(Handle.VIEW).equals(anchor);
    Banner.Offer offer =
        failure == null && (ownOffer == Banner.Offer.UNDO || !onAnchor)
            ? ownOffer
            : Banner.Offer.NONE;
    String detail = own.map(Banner::text).orElseGet(() -> Texts.of("viewpoint.latest"));
    if (explicit) {
      return Optional.of(
          new Banner(Texts.of("viewpoint.overridden", wanted, detail), Banner.Offer.FOLLOW));
    }
    return Optional.of(
        new Banner(
            Texts.of("viewpoint.following", wanted, failure == null ? detail : "").strip(), offer));
  }

  private Viewpoint viewpoint() {
    return context.viewpoint().get();
  }
}
