package dev.varve.views.timeline;

import static java.util.Objects.requireNonNull;

import dev.varve.model.api.table.Ref;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Where the handles are on a timeline.
 *
 * @param handles those in use
 * @param active the one that clicks and keys move
 * @param parked whether the slider is on no stop
 */
public record Place(
    Timeline timeline,
    Map<Handle, Stop> stops,
    List<Handle> handles,
    Handle active,
    boolean parked) {
  static Place atLatest(Timeline timeline) {
    Stop latest = timeline.latest(Ref.MAIN);
    return new Place(
        timeline,
        Map.of(Handle.VIEW, latest, Handle.A, latest, Handle.B, latest),
        List.of(Handle.VIEW),
        Handle.VIEW,
        false);
  }

  public Stop stop(Handle handle) {
    return requireNonNull(stops.get(handle));
  }

  Place with(Handle handle, Stop stop) {
    Map<Handle, Stop> moved = new EnumMap<>(stops);
    moved.put(handle, stop);
    return new Place(timeline, moved, handles, active, parked && handle != Handle.VIEW);
  }

  Place using(List<Handle> inUse, Handle moving) {
    return new Place(timeline, stops, inUse, moving, parked);
  }

  Place park() {
    return new Place(timeline, stops, handles, active, true);
  }

  /**
   * "Here against latest". At the latest, and at a commit that changed only the schema, it is "the
   * one before against here".
   */
  Place paired() {
    Stop here = stop(Handle.VIEW);
    Stop latest = timeline.latest(here.branch());
    return here.equals(latest) || timeline.changesOnlySchema(here)
        ? with(Handle.A, timeline.before(here).orElse(here)).with(Handle.B, here)
        : with(Handle.A, here).with(Handle.B, latest);
  }

  /** Each handle on the rows that it was on. */
  Place on(Timeline newer) {
    Map<Handle, Stop> moved = new EnumMap<>(stops);
    moved.replaceAll(
        (handle, stop) -> newer.counterpart(stop).orElseGet(() -> newer.latest(Ref.MAIN)));
    return new Place(newer, moved, handles, active, parked);
  }
}
