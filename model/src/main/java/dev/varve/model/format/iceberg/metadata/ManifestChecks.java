package dev.varve.model.format.iceberg.metadata;

import dev.varve.model.storage.DamagedFileException;
import dev.varve.model.storage.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;

/**
 * Notices a manifest or a manifest list that was cut just where an Avro block ends, and so looks
 * whole.
 */
public final class ManifestChecks {
  private ManifestChecks() {}

  public static void requireWhole(TableState state, Snapshot snapshot) {
    List<ManifestFile> manifests = snapshot.allManifests(state.io());
    Long files = new SummaryReader(snapshot).figures().files();
    if (manifests.isEmpty()
        && snapshot.manifestListLocation() != null
        && files != null
        && files > 0) {
      throw DamagedFileException.cutShort(
          state.relocation().resolve(snapshot.manifestListLocation()));
    }
    manifests.forEach(manifest -> requireWhole(state, manifest));
  }

  /** A recorded length alone proves nothing: tools that rewrite a table's paths leave it stale. */
  private static void requireWhole(TableState state, ManifestFile manifest) {
    Path file = state.relocation().resolve(manifest.path());
    if (Folders.size(file) >= manifest.length()
        || manifest.addedFilesCount() == null
        || manifest.existingFilesCount() == null) {
      return;
    }
    Map<Integer, PartitionSpec> specs =
        IcebergSpecs.forReading(state.metadata(), state.metadata().schema());
    try (ManifestReader<?> entries =
        manifest.content() == ManifestContent.DATA
            ? ManifestFiles.read(manifest, state.io(), specs)
            : ManifestFiles.readDeleteManifest(manifest, state.io(), specs)) {
      if (StreamSupport.stream(
                  entries.select(List.of("file_path", "record_count")).spliterator(), false)
              .count()
          < manifest.addedFilesCount() + manifest.existingFilesCount()) {
        throw DamagedFileException.cutShort(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
