package dev.varve.model.format.iceberg.metadata;

import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.MetadataJson;
import dev.varve.model.types.StateToken;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/**
 * A metadata file as the library understands it.
 *
 * @param digest differs for any two states of a table
 */
public record LoadedMetadata(
    MetadataFile file, TableMetadata metadata, String digest, String stamp) {

  public static LoadedMetadata read(MetadataFile file) {
    try (InputStream in = file.open()) {
      String stamp = Folders.stamp(file.path());
      byte[] json = MetadataJson.bytes(in, file.path());
      TableMetadata metadata =
          TableMetadataParser.fromJson(file.name(), MetadataJson.tree(json, file.path()));
      return new LoadedMetadata(file, metadata, StateToken.of(file.name(), json), stamp);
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
