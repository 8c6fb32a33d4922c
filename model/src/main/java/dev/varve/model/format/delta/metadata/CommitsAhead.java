package dev.varve.model.format.delta.metadata;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Reads commit files on all cores, a batch at a time, for a replay that takes them in order. */
public final class CommitsAhead {
  private static final int BATCH = 256;

  private final DeltaLog log;
  private final NavigableSet<Long> versions;
  private Map<Long, CompletableFuture<Commit>> current = Map.of();

  public CommitsAhead(DeltaLog log, List<Long> versions) {
    this.log = log;
    this.versions = new TreeSet<>(versions);
  }

  /** Fails only if this version's own file cannot be read. */
  public Commit take(long version) {
    if (!current.containsKey(version)) {
      current =
          versions.tailSet(version, true).stream().limit(BATCH).toList().parallelStream()
              .collect(toMap(next -> next, this::read));
    }
    try {
      return requireNonNull(current.get(version)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private CompletableFuture<Commit> read(long version) {
    return CompletableFuture.supplyAsync(
        () -> Commit.read(log.commitFile(version), version), Runnable::run);
  }
}
