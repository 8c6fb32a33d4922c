package dev.varve.model.api.scan;

import dev.varve.model.Progress;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The rows that are deleted from one data file. Safe to share across threads. */
public final class Deletes {
  public static final Deletes NONE = new Deletes(progress -> new RoaringBitmap(), List.of());

  /**
   * Each row that has the key of a row in one of these files is deleted. Null equals null. A file
   * is the same object wherever it applies.
   */
  public record Equality(List<Field> key, List<Split> files) {}

  private final Function<Progress, RoaringBitmap> positional;
  private final List<Equality> equality;
  private volatile @Nullable RoaringBitmap known;

  /**
   * @param positional reads the positions that are deleted as such; the result is never changed
   */
  public Deletes(Function<Progress, RoaringBitmap> positional, List<Equality> equality) {
    this.positional = positional;
    this.equality = equality;
  }

  /** Those that are yet to be turned into positions. */
  public List<Equality> unresolved() {
    return known == null ? equality : List.of();
  }

  /** Takes the positions of the rows that the equality deletes match. */
  public void resolve(RoaringBitmap matched, Progress progress) {
    known = RoaringBitmap.or(positional.apply(progress), matched);
  }

  /** Once nothing is unresolved. May do I/O. */
  public RoaringBitmap positions(Progress progress) {
    if (!unresolved().isEmpty()) {
      throw new IllegalStateException("Equality deletes are unresolved");
    }
    RoaringBitmap positions = known;
    if (positions == null) {
      positions = positional.apply(progress);
      known = positions;
    }
    return positions;
  }

  /** How many there are, if they have been read. */
  public Optional<Long> count() {
    return Optional.ofNullable(known).map(RoaringBitmap::getLongCardinality);
  }
}
