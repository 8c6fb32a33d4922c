package dev.varve.model.format.iceberg;

import dev.varve.model.format.TableFormat;
import dev.varve.model.table.Access;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** Apache Iceberg tables in a folder. */
public final class IcebergFormat implements TableFormat {
  @Override
  public String signature() {
    return "an Iceberg table (a folder \"metadata\" with *.metadata.json files)";
  }

  @Override
  public boolean isTable(Path folder) {
    return new MetadataFolder(folder).hasMetadata();
  }

  @Override
  public dev.varve.model.table.Table open(Path folder, Path named, Access access) {
    MetadataFolder metadata = new MetadataFolder(folder);
    Optional<MetadataFile> pinned =
        MetadataFile.at(named).filter(file -> metadata.path().equals(named.getParent()));
    return new IcebergTable(FolderKeeper.load(metadata, pinned.orElse(null), access));
  }

  @Override
  public Path samplePath() {
    return Path.of("sales.db", "orders");
  }

  @Override
  public void writeSample(Path folder, Path finalFolder, Instant now) {
    new OrdersSample(folder, finalFolder, now).write();
  }
}
