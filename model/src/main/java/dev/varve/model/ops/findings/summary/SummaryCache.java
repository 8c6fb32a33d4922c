package dev.varve.model.ops.findings.summary;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.model.Release;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.storage.SafeFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Net changes that were worked out before. A file that cannot be read is worked out again. */
public record SummaryCache(Path folder, long mostBytes) {
  public static final long DEFAULT_BYTES = 256L << 20;
  private static final Logger LOG = LoggerFactory.getLogger(SummaryCache.class);
  private static final int FORMAT_VERSION = 1;
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A table that was dropped and made again can repeat its ids, but not their times. */
  static String keyOf(TableInfo table, BranchCommit commit, Set<Integer> key) {
    String text =
        List.of(
                FORMAT_VERSION,
                Release.version(),
                table.folder().toUri(),
                new TreeSet<>(key),
                Stream.of(commit.before(), commit.after())
                    .filter(Objects::nonNull)
                    .map(snapshot -> snapshot.id() + "@" + snapshot.time() + snapshot.figures())
                    .toList())
            .toString();
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)) + ".json.gz";
  }

  Optional<NetChange> get(String key) {
    Path file = folder.resolve(key);
    try (InputStream stored = new GZIPInputStream(Files.newInputStream(file))) {
      Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      return Optional.of(JSON.readValue(stored, NetChange.class));
    } catch (IOException e) {
      LOG.debug("No summary in {}", file, e);
      return Optional.empty();
    }
  }

  void put(String key, NetChange change) {
    try {
      SafeFiles.replace(
          Files.createDirectories(folder).resolve(key),
          draft -> {
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(draft))) {
              JSON.writeValue(out, change);
            }
          });
    } catch (IOException e) {
      LOG.warn("Cannot keep a summary in {}", folder, e);
    }
  }

  /** Deletes those that were used longest ago, until the rest fit. */
  void trim() {
    File[] files = requireNonNullElse(folder.toFile().listFiles(), new File[0]);
    Map<File, Long> used = Arrays.stream(files).collect(toMap(file -> file, File::lastModified));
    long bytes = 0;
    for (File file :
        used.keySet().stream().sorted(Comparator.comparing(used::get).reversed()).toList()) {
      bytes += file.length();
      if (bytes > mostBytes) {
        SafeFiles.discard(file.toPath());
      }
    }
  }
}
