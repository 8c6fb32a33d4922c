package dev.varve.model.query.arrow;

import dev.varve.model.VarveException;
import java.time.Instant;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** The unit in which a timestamp vector counts. */
record Ticks(long perSecond) {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  static Ticks of(TimeStampVector vector) {
    return new Ticks(
        switch (((ArrowType.Timestamp) vector.getField().getType()).getUnit()) {
          case SECOND -> 1;
          case MILLISECOND -> 1_000;
          case MICROSECOND -> 1_000_000;
          case NANOSECOND -> NANOS_PER_SECOND;
        });
  }

  @SuppressWarnings("JavaInstantGetSecondsGetNano")
  long since1970(Instant instant) {
    long seconds = instant.getEpochSecond();
    long fraction = instant.getNano() / (NANOS_PER_SECOND / perSecond);
    if (Math.abs(seconds) > Long.MAX_VALUE / perSecond + 1) {
      throw new VarveException(
          "The time "
              + instant
              + " is too far from 1970 to be held with the precision of its column.",
          "An export to CSV or JSON Lines, unfiltered and unsorted, still gives it exactly.");
    }
    // The whole seconds of the earliest value would overflow on their own.
    return seconds < 0
        ? Math.addExact(Math.multiplyExact(seconds + 1, perSecond), fraction - perSecond)
        : Math.addExact(Math.multiplyExact(seconds, perSecond), fraction);
  }

  Instant toInstant(long ticks) {
    return Instant.ofEpochSecond(
        Math.floorDiv(ticks, perSecond),
        Math.floorMod(ticks, perSecond) * (NANOS_PER_SECOND / perSecond));
  }
}
