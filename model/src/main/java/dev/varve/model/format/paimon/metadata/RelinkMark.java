package dev.varve.model.format.paimon.metadata;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Optional;
import org.apache.paimon.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * What a snapshot that only gives files new names has in its properties. The keys are a stored
 * format; see docs/stored-formats.md before changing one.
 *
 * @param origin on a branch's first snapshot, the delta manifest list of the one that it copies
 */
public record RelinkMark(long snapshot, @Nullable String origin) {
  private static final String PREFIX = "varve.relink.";
  private static final String FORMAT_VERSION = "1";

  static Optional<RelinkMark> read(Snapshot marked) {
    Map<String, String> properties = requireNonNullElse(marked.properties(), Map.of());
    return FORMAT_VERSION.equals(properties.get(PREFIX + "version"))
            && Long.toString(marked.id()).equals(properties.get(PREFIX + "snapshot"))
        ? Optional.of(new RelinkMark(marked.id(), properties.get(PREFIX + "origin")))
        : Optional.empty();
  }

  public Map<String, String> addedTo(@Nullable Map<String, String> inherited) {
    Map<String, String> properties = PaimonMark.unmarked(inherited);
    properties.put(PREFIX + "version", FORMAT_VERSION);
    properties.put(PREFIX + "snapshot", Long.toString(snapshot));
    Optional.ofNullable(origin).ifPresent(list -> properties.put(PREFIX + "origin", list));
    return properties;
  }
}
