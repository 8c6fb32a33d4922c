package dev.varve.views.table;

import static dev.varve.views.common.Derived.derive;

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
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table's slider where the time freeze and the default branch put it, until the user moves
 * it.
 */
public final class Following {
  private final TimelineViewModel timeline;
  private final Context context;
  private final ObjectProperty<Anchor> anchor = new SimpleObjectProperty<>(new Anchor(null, null));
  private final BooleanProperty explicit = new SimpleBooleanProperty();

  /** Where the toolbar puts the slider, or why nowhere. */
  private record Anchor(@Nullable Stop stop, @Nullable VarveException failure) {}

  Following(TimelineViewModel timeline, Context context) {
    this.timeline = timeline;
    this.context = context;
    timeline.onChosen(stop -> explicit.set(!stop.equals(anchor.get().stop())));
    follow();
  }

  /** All that its answers depend on. */
  ObservableValue<?> sources() {
    return derive(
        Object::new,
        anchor,
        explicit,
        timeline.place(),
        context.viewpoint(),
        context.zoneProperty());
  }

  /**
   * Why the table shows nothing: it has no such time or branch. It never falls back to the latest.
   */
  public Optional<VarveException> failure() {
    return Optional.ofNullable(anchor.get().failure()).filter(unused -> !explicit.get());
  }

  /** Gives up the user's own choice. */
  void resume() {
    explicit.set(false);
    follow();
  }

  /** For when the viewpoint has changed. */
  void follow() {
    Timeline followed = timeline.timeline();
    Selector selector = viewpoint().selectorFor(followed.table(), context.zone());
    try {
      Optional<Snapshot> found = followed.find(selector);
      anchor.set(
          new Anchor(
              selector instanceof Selector.Head head
                  ? followed.latest(head.branch())
                  : followed.stopOf(found.orElseThrow().id()).orElseThrow(),
              null));
    } catch (VarveException e) {
      anchor.set(new Anchor(null, e));
    }
    if (!explicit.get()) {
      timeline.put(anchor.get().stop());
    }
  }

  /**
   * New commits leave the slider alone, unless the frozen time now means another snapshot, or none.
   */
  void tableChanged() {
    String branch = viewpoint().branchOf(timeline.timeline().table());
    if (viewpoint().asOf() != null
        || anchor.get().failure() != null
        || !timeline.timeline().history().branches().contains(branch)) {
      follow();
    } else {
      anchor.set(new Anchor(timeline.timeline().latest(branch), null));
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
    VarveException failure = anchor.get().failure();
    boolean onAnchor = failure != null || timeline.stop(Handle.VIEW).equals(anchor.get().stop());
    Banner.Offer offer =
        failure == null && (ownOffer == Banner.Offer.UNDO || !onAnchor)
            ? ownOffer
            : Banner.Offer.NONE;
    String detail = own.map(Banner::text).orElseGet(() -> Texts.of("viewpoint.latest"));
    if (explicit.get()) {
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
