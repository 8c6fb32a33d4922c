package dev.varve.views.grid;

import static java.util.Objects.requireNonNull;

import dev.varve.model.api.scan.Relation;
import dev.varve.model.query.rows.Query;
import dev.varve.views.common.Job;
import dev.varve.views.common.Tasks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The feeds of states that were seen or that lie ahead, so that a step to one shows its rows at
 * once.
 */
final class FeedCache {
  private static final int MOST_FEEDS = 24;
  private static final int FEWEST_FEEDS = 4;
  private static final int MOST_SPLITS = 40_000;

  private final Tasks tasks;
  private final Object planning = new Object();
  private final Map<Object, RowFeed> feeds = new LinkedHashMap<>();
  private final Deque<GridViewModel.State> ahead = new ArrayDeque<>();
  private @Nullable RowFeed loading;

  FeedCache(Tasks tasks) {
    this.tasks = tasks;
  }

  RowFeed create(Relation rows, Query query) {
    return new RowFeed(rows, query, tasks, planning);
  }

  Optional<RowFeed> take(Object key) {
    RowFeed feed = feeds.remove(key);
    if (feed != null && feed.equals(loading)) {
      loading = null;
    }
    if (feed != null && !feed.isSound()) {
      feed.close();
      return Optional.empty();
    }
    return Optional.ofNullable(feed);
  }

  void keep(Object key, RowFeed feed) {
    feed.pause();
    Optional.ofNullable(feeds.put(key, feed)).ifPresent(RowFeed::close);
    while (feeds.size() > MOST_FEEDS
        || (feeds.size() > FEWEST_FEEDS
            && feeds.values().stream().mapToLong(RowFeed::splitsHeld).sum() > MOST_SPLITS)) {
      take(feeds.keySet().iterator().next()).ifPresent(RowFeed::close);
    }
  }

  /** Drops what was expected before. */
  void expect(List<GridViewModel.State> states) {
    Optional.ofNullable(loading).ifPresent(RowFeed::pause);
    loading = null;
    ahead.clear();
    ahead.addAll(states);
  }

  /**
   * Loads what is expected, one at a time. {@code aim} tells a feed which rows would be in view.
   */
  void loadAhead(BiConsumer<RowFeed, Relation> aim) {
    GridViewModel.State next = loading == null ? ahead.poll() : null;
    if (next == null) {
      return;
    }
    RowFeed feed =
        take(next.key()).orElseGet(() -> create(next.rows(), Query.all(next.rows().schema())));
    keep(next.key(), feed);
    loading = feed;
    Runnable check =
        () -> {
          // Counting a state that may never be shown would hold up the one that is.
          boolean exact = feed.size() == null || requireNonNull(feed.size()).exact();
          aim.accept(feed, next.rows());
          if (feed.equals(loading) && (feed.isFilled() || !feed.isSound() || !exact)) {
            feed.pause();
            loading = null;
            loadAhead(aim);
          }
        };
    feed.resume(new Job(tasks), check);
    check.run();
  }

  void close() {
    expect(List.of());
    feeds.values().forEach(RowFeed::close);
    feeds.clear();
  }
}
