package dev.varve.views.timeline;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Times;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.views.common.Context;
import dev.varve.views.common.Signal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/** Where the user is in a table's history: one stop, or two while comparing. */
public final class TimelineViewModel {
  /** The handles on the slider. */
  public enum Handle {
    VIEW,
    A,
    B
  }

  private static final int STOPS_AHEAD = 2;

  private final Context context;
  private final Map<Handle, Stop> stops = new EnumMap<>(Handle.class);
  private final Axis axis = new Axis();
  private final BooleanProperty trueTime = new SimpleBooleanProperty();
  private final Signal moved = new Signal();
  private final Signal redrawn = new Signal();
  private final Signal chosen = new Signal();
  private Timeline timeline;
  private boolean parked;
  private int direction = -1;
  private Handle active = Handle.VIEW;
  private boolean pairIsStale = true;
  private @Nullable Plot plot;

  public TimelineViewModel(Timeline timeline, Context context) {
    this.timeline = timeline;
    this.context = context;
    Arrays.stream(Handle.values()).forEach(handle -> stops.put(handle, timeline.latest(Ref.MAIN)));
    moved.listen(redrawn::fire);
    trueTime.addListener((property, was, is) -> fit());
  }

  public Timeline timeline() {
    return timeline;
  }

  public StopTexts texts() {
    return new StopTexts(timeline, context.zone());
  }

  public Optional<Plot> plot() {
    return Optional.ofNullable(plot);
  }

  public void setPlot(@Nullable Plot shown) {
    plot = shown;
    redrawn.fire();
  }

  /** What to say when the mouse is over a stop. */
  public String details(Stop stop) {
    return texts().details(stop)
        + plot()
            .flatMap(shown -> stop.commit().map(commit -> shown.texts().get(commit.id())))
            .map(text -> "\n" + text)
            .orElse("");
  }

  /** Sets both handles of a comparison, without starting it. */
  public void setPair(Stop a, Stop b) {
    stops.put(Handle.A, a);
    stops.put(Handle.B, b);
    pairIsStale = false;
    moved.fire();
  }

  public Axis axis() {
    return axis;
  }

  public BooleanProperty trueTime() {
    return trueTime;
  }

  /** Fires when a handle moved, or the timeline or the zone changed. */
  public Signal moved() {
    return moved;
  }

  /** Fires for that too, and when the axis changed. */
  public Signal redrawn() {
    return redrawn;
  }

  public Stop stop(Handle handle) {
    return requireNonNull(stops.get(handle));
  }

  /** The handle that clicks in the list and the arrow keys move. */
  public Handle active() {
    return active;
  }

  public List<Handle> handles() {
    return active == Handle.VIEW ? List.of(Handle.VIEW) : List.of(Handle.A, Handle.B);
  }

  /**
   * A comparison starts as "here against latest", or at the latest, "the one before against here".
   */
  public void activate(Handle handle) {
    if (handle != Handle.VIEW && pairIsStale) {
      Stop here = stop(Handle.VIEW);
      Stop latest = timeline.latest(here.branch());
      stops.put(Handle.A, here.equals(latest) ? timeline.before(here).orElse(here) : here);
      stops.put(Handle.B, latest);
      pairIsStale = false;
    }
    active = handle;
    moved.fire();
  }

  /** The next stops of the slider's lane, in the direction in which it last moved. */
  public List<Stop> ahead() {
    Stop here = stop(Handle.VIEW);
    return IntStream.iterate(
            here.index() + direction,
            i -> i >= 0 && i < timeline.stops().size(),
            i -> i + direction)
        .mapToObj(timeline.stops()::get)
        .filter(stop -> stop.lane() == here.lane())
        .limit(STOPS_AHEAD)
        .toList();
  }

  /** Moves the active handle. */
  public void select(Stop stop) {
    boolean viewing = active == Handle.VIEW;
    direction = stop.index() > stop(active).index() ? 1 : -1;
    if (!stop.equals(stops.put(active, stop)) || (viewing && parked)) {
      pairIsStale = viewing;
      axis.reveal(position(stop));
      if (viewing) {
        parked = false;
        chosen.fire();
      }
      moved.fire();
    }
  }

  /** Puts the slider somewhere without the user's doing, or with null, nowhere. */
  public void place(@Nullable Stop stop) {
    parked = stop == null;
    if (stop != null) {
      stops.put(Handle.VIEW, stop);
      pairIsStale |= active == Handle.VIEW;
      axis.reveal(position(stop));
    }
    moved.fire();
  }

  /** Whether the slider is on no stop. */
  public boolean isParked() {
    return parked && active == Handle.VIEW;
  }

  /** Fires when the user has moved the slider, before {@link #moved}. */
  public Signal chosen() {
    return chosen;
  }

  /** The default branch if it builds on this stop, and else the stop's own. */
  public String branchToWrite(Stop stop) {
    String preferred = context.viewpoint().get().branchOf(timeline.table());
    boolean buildsOnIt =
        stop.commit()
            .flatMap(
                commit ->
                    timeline
                        .history()
                        .head(preferred)
                        .filter(
                            head ->
                                timeline.history().lineage(head.id()).stream()
                                    .anyMatch(earlier -> earlier.id().equals(commit.id()))))
            .isPresent();
    return buildsOnIt ? preferred : stop.branch();
  }

  public void swapSides() {
    stops.put(Handle.A, requireNonNull(stops.put(Handle.B, stop(Handle.A))));
    moved.fire();
  }

  public void goToLatest(String branch) {
    select(timeline.latest(branch));
  }

  /** Goes to the snapshot that was the head of the present stop's branch at that time. */
  public void goToTime(String text) {
    Selector asOf =
        new Selector.AsOf(Times.parse(text, context.zone()), context.zone(), stop(active).branch());
    timeline.find(asOf).flatMap(snapshot -> timeline.stopOf(snapshot.id())).ifPresent(this::select);
  }

  /**
   * Moves along the lane. Back from a branch's first commit lies the commit that it forked from.
   */
  public void step(int steps) {
    Stop stop = stop(active);
    int sign = Integer.signum(steps);
    for (int i = stop.index() + sign, left = Math.abs(steps);
        left > 0 && i >= 0 && i < timeline.stops().size();
        i += sign) {
      if (timeline.stops().get(i).lane() == stop.lane()) {
        stop = timeline.stops().get(i);
        left--;
      }
    }
    select(steps < 0 && stop.equals(stop(active)) ? timeline.before(stop).orElse(stop) : stop);
  }

  public void changeLane(int lanes) {
    Stop here = stop(active);
    nearest(axis.toView(position(here)), here.lane() + lanes).ifPresent(this::select);
  }

  /** The stop of that lane which is closest to a place in the view. */
  public Optional<Stop> nearest(double inView, int lane) {
    double wanted = axis.toPosition(inView);
    return timeline.stops().stream()
        .filter(stop -> stop.lane() == lane)
        .min(Comparator.comparingDouble(stop -> Math.abs(position(stop) - wanted)));
  }

  public double position(Stop stop) {
    return timeline.position(stop.index(), trueTime.get());
  }

  public void zoom(double factor, double inView) {
    axis.zoom(factor, inView);
    redrawn.fire();
  }

  public void zoomAtHandle(double factor) {
    axis.reveal(position(stop(active)));
    zoom(factor, axis.toView(position(stop(active))));
  }

  public void pan(double views) {
    axis.pan(views);
    redrawn.fire();
  }

  public void fit() {
    axis.reset();
    redrawn.fire();
  }

  /** Takes in newer commits, and leaves each handle on the rows that it was on. */
  public void update(Timeline newer) {
    timeline = newer;
    stops.replaceAll(
        (handle, stop) -> newer.counterpart(stop).orElseGet(() -> newer.latest(Ref.MAIN)));
    moved.fire();
  }
}
