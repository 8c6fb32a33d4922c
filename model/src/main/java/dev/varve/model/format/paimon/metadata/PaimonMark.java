package dev.varve.model.format.paimon.metadata;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.paimon.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * What a rollback leaves in its snapshot's properties. The keys are a stored format; see
 * docs/stored-formats.md before changing one.
 *
 * @param snapshot the snapshot that it was written on, since Paimon copies properties to others
 * @param previousSchema the id of the schema that was current
 * @param guardKey what the names of its guard tags end in, if it brought files back under their old
 *     names. Varve reads such marks, and writes none
 */
public record PaimonMark(
    long snapshot,
    long target,
    long previousSchema,
    @Nullable String guardKey,
    @Nullable String reason) {
  private static final String PREFIX = "varve.rollback.";
  private static final String FORMAT_VERSION = "1";

  public static Optional<PaimonMark> read(Snapshot marked) {
    Map<String, String> properties = requireNonNullElse(marked.properties(), Map.of());
    if (!FORMAT_VERSION.equals(properties.get(PREFIX + "version"))) {
      return Optional.empty();
    }
    try {
      return Optional.of(
              new PaimonMark(
                  Long.parseLong(properties.get(PREFIX + "snapshot")),
                  Long.parseLong(properties.get(PREFIX + "target")),
                  Long.parseLong(properties.get(PREFIX + "previous-schema-id")),
                  properties.get(PREFIX + "guard-key"),
                  properties.get(PREFIX + "reason")))
          .filter(mark -> mark.snapshot() == marked.id());
    } catch (NumberFormatException damaged) {
      return Optional.empty();
    }
  }

  /** The properties with this mark in place of any that they inherited. */
  public Map<String, String> addedTo(@Nullable Map<String, String> inherited) {
    Map<String, String> properties = unmarked(inherited);
    properties.put(PREFIX + "version", FORMAT_VERSION);
    properties.put(PREFIX + "snapshot", Long.toString(snapshot));
    properties.put(PREFIX + "target", Long.toString(target));
    properties.put(PREFIX + "previous-head", Long.toString(snapshot - 1));
    properties.put(PREFIX + "previous-schema-id", Long.toString(previousSchema));

    Optional.ofNullable(reason).ifPresent(text -> properties.put(PREFIX + "reason", text));
    return properties;
  }

  public Optional<GuardTag> guardOn(long guarded) {
    return Optional.ofNullable(guardKey).map(key -> new GuardTag(target, snapshot, key, guarded));
  }

  /** Inherited properties without any of Varve's marks. */
  public static Map<String, String> unmarked(@Nullable Map<String, String> inherited) {
    Map<String, String> properties = new TreeMap<>(requireNonNullElse(inherited, Map.of()));
    properties.keySet().removeIf(key -> key.startsWith("varve."));
    return properties;
  }
}
