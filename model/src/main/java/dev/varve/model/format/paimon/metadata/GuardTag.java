package dev.varve.model.format.paimon.metadata;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the two tags that keep expiry from deleting the files which a rollback brought back under
 * their old names. Its name is a stored format, and says all that is needed to release it.
 *
 * @param key tells apart the tags of two Varves that race for the same snapshot
 * @param guarded the snapshot that it is on: the target or the rollback
 */
public record GuardTag(long target, long rollback, String key, long guarded) {
  private static final Pattern NAME =
      Pattern.compile(
          "varve-guard-v1-do-not-delete-(\\d{1,18})-(\\d{1,18})-(\\p{XDigit}+)-(target|result)");

  public static Optional<GuardTag> parse(String name, long tagged) {
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        ? Optional.of(
                new GuardTag(
                    Long.parseLong(parts.group(1)),
                    Long.parseLong(parts.group(2)),
                    parts.group(3),
                    tagged))
            .filter(guard -> guard.name().equals(name))
        : Optional.empty();
  }

  /** The tag that belongs on the other end. */
  public GuardTag partner() {
    return new GuardTag(target, rollback, key, guarded == rollback ? target : rollback);
  }

  public String name() {
    return "varve-guard-v1-do-not-delete-"
        + target
        + "-"
        + rollback
        + "-"
        + key
        + (guarded == rollback ? "-result" : "-target");
  }
}
