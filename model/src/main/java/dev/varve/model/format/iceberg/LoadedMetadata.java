package dev.varve.model.format.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;

/**
 * A metadata file as the library understands it.
 *
 * @param digest differs for any two states of a table
 */
record LoadedMetadata(MetadataFile file, TableMetadata metadata, String digest) {
  private static final int DIGEST_BYTES = 8;

  static LoadedMetadata read(MetadataFile file) {
    try (InputStream in = file.open()) {
      byte[] json = in.readAllBytes();
      if (json.length == 0) {
        throw new IOException("it is empty");
      }
      TableMetadata metadata =
          TableMetadataParser.fromJson(file.name(), JsonUtil.mapper().readTree(json));
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update(file.name().getBytes(UTF_8));
      return new LoadedMetadata(
          file, metadata, HexFormat.of().formatHex(sha.digest(json), 0, DIGEST_BYTES));
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw VarveException.explain(
          e,
          "Cannot read " + file.path(),
          "If it is being written or copied, try again. Otherwise open an earlier metadata file,"
              + " which is read-only.");
    }
  }

  /** The names of the metadata files that this one says came before it. */
  Set<String> ancestors() {
    return metadata.previousFiles().stream()
        .map(entry -> entry.file().replaceFirst(".*[/\\\\]", ""))
        .collect(toSet());
  }
}
