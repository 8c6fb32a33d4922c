package dev.varve.model.format.iceberg.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.VarveException;
import dev.varve.model.api.write.CommitFile;
import dev.varve.model.api.write.OutcomeUnknownException;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.SafeFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.util.JsonUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits to a table in a folder, by making its next metadata file appear. */
public final class MetadataPublisher {
  private static final Logger LOG = LoggerFactory.getLogger(MetadataPublisher.class);
  private static final List<String> HINTS = List.of("version-hint.text", "version-hint.txt");

  private final MetadataFolder folder;

  public MetadataPublisher(MetadataFolder folder) {
    this.folder = folder;
  }

  /**
   * @throws IOException if nothing was committed
   * @throws TableMovedException if another writer took the next number first
   */
  public MetadataFile publishAfter(LoadedMetadata base, ObjectNode json) throws IOException {
    MetadataFile next = MetadataFile.at(folder.path().resolve(nextName(base))).orElseThrow();
    byte[] content = encode(json, next.hasGzipName());
    if (folder.files().get(0).number() != base.file().number()) {
      throw TableMovedException.sincePreview();
    }
    CommitFile.publish(next.path(), content, null);
    requireAlone(next);
    HINTS.forEach(hint -> updateHint(folder.path().resolve(hint), next));
    return next;
  }

  /** Another engine can take the same number under another name. */
  private void requireAlone(MetadataFile published) {
    try {
      if (folder.files().stream().filter(file -> file.number() == published.number()).count()
          == 1) {
        return;
      }
    } catch (VarveException e) {
      throw new OutcomeUnknownException(e.problem(), e);
    }
    throw new OutcomeUnknownException(
        "another writer made version " + published.number() + " at the same moment.", null);
  }

  /** A catalog-style name gets a uuid that two racing Varves agree on, so that only one can win. */
  private static String nextName(LoadedMetadata base) {
    long number = base.file().number() + 1;
    String extension = base.file().hasGzipName() ? ".gz.metadata.json" : ".metadata.json";
    if (base.file().naming() == MetadataFile.Naming.FOLDER) {
      return "v" + number + extension;
    }
    UUID agreed = UUID.nameUUIDFromBytes((base.metadata().uuid() + "/" + number).getBytes(UTF_8));
    return String.format(Locale.ROOT, "%05d-%s%s", number, agreed, extension);
  }

  public static byte[] encode(ObjectNode json, boolean gzip) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = gzip ? new GZIPOutputStream(bytes) : bytes) {
      out.write(JsonUtil.mapper().writeValueAsBytes(json));
    }
    return bytes.toByteArray();
  }

  /** The commit stands without it: readers look past a stale hint. */
  private static void updateHint(Path hint, MetadataFile current) {
    try {
      if (Files.exists(hint)) {
        String old = new String(Files.readAllBytes(hint), UTF_8);
        SafeFiles.replaceHint(
            hint, inStyleOf(old.strip(), current) + (old.endsWith("\n") ? "\n" : ""));
      }
    } catch (IOException | RemoteException e) {
      LOG.warn("Cannot update {}", hint, e);
    }
  }

  /** Hints hold a number, a file name, or a file name without its ending. */
  private static String inStyleOf(String old, MetadataFile current) {
    if (old.contains(".metadata.json")) {
      return old.substring(0, old.lastIndexOf('/') + 1) + current.name();
    }
    boolean numeric =
        old.isEmpty()
            ? current.naming() == MetadataFile.Naming.FOLDER
            : old.chars().allMatch(Character::isDigit);
    return numeric
        ? Long.toString(current.number())
        : current.name().replaceFirst("(\\.gz)?\\.metadata\\.json$", "");
  }
}
