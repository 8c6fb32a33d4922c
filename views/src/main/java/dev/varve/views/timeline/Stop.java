package dev.varve.views.timeline;

import dev.varve.model.Times;
import dev.varve.model.api.table.Operation;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.views.common.Texts;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A place where the slider can rest: a snapshot, or a branch's "Latest" where the schema changed
 * after its last snapshot.
 *
 * @param snapshot null only for the latest state of a table without snapshots
 */
public record Stop(int index, int lane, Selector selector, @Nullable Snapshot snapshot) {
  public boolean isLatest() {
    return selector instanceof Selector.Head;
  }

  /** The commit that this stop stands for, which a "Latest" stop is not. */
  public Optional<Snapshot> commit() {
    return isLatest() ? Optional.empty() : Optional.ofNullable(snapshot);
  }

  public Optional<Instant> time() {
    return commit().map(Snapshot::time);
  }

  public Operation operation() {
    return commit().map(Snapshot::operation).orElse(Operation.OTHER);
  }

  public boolean hasWarnings() {
    return commit().filter(commit -> !commit.warnings().isEmpty()).isPresent();
  }

  /** Whether it is the first half of a change. */
  public boolean isIntermediate() {
    return commit().map(Snapshot::intermediate).isPresent();
  }

  /** Also across timelines, where its index may differ. */
  public boolean isSameAs(Stop other) {
    return selector.equals(other.selector);
  }

  public String branch() {
    return selector instanceof Selector.Head head
        ? head.branch()
        : commit().map(Snapshot::branch).orElse(Ref.MAIN);
  }

  /** "517929… · 11 Mar 09:00". */
  public String title(ZoneId zone) {
    return commit()
        .map(commit -> commit.id().brief() + " · " + Times.brief(commit.time(), zone))
        .orElseGet(
            () ->
                branch().equals(Ref.MAIN)
                    ? Texts.of("timeline.latest")
                    : Texts.of("timeline.latestOn", branch()));
  }
}
