package dev.varve.model.format.iceberg;

import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import dev.varve.model.table.StateToken;
import java.io.IOException;
import java.io.InputStream;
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

  static LoadedMetadata read(MetadataFile file) {
    try (InputStream in = file.open()) {
      byte[] json = in.readAllBytes();
      if (json.length == 0) {
        throw new IOException("it is empty");
      }
      TableMetadata metadata =
          TableMetadataParser.fromJson(file.name(), JsonUtil.mapper().readTree(json));
      return new LoadedMetadata(file, metadata, StateToken.of(file.name(), json));
    } catch (IOException | RuntimeException e) {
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
