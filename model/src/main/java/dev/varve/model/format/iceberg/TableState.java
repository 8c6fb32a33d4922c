package dev.varve.model.format.iceberg;

import dev.varve.model.storage.Relocation;
import dev.varve.model.table.Access;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/** One state of a table: the metadata in force, who keeps it, and the way to the rest. */
record TableState(
    MetadataFolder folder,
    LoadedMetadata loaded,
    MetadataKeeper keeper,
    Access access,
    Relocation relocation) {
  TableMetadata metadata() {
    return loaded.metadata();
  }

  FileIO io() {
    return new FolderFileIO(relocation);
  }

  /** The same table with metadata that is not published yet. */
  TableState withDraft(TableMetadata draft) {
    return new TableState(
        folder,
        new LoadedMetadata(loaded.file(), draft, loaded.digest(), loaded.stamp()),
        keeper,
        access,
        relocation);
  }

  void requireUnchanged() {
    keeper.requireUnchanged(this);
  }

  /** The address of its metadata file, as other engines would record it. */
  String recordedFile() {
    return keeper instanceof CatalogKeeper catalog
        ? catalog.current().location()
        : metadata().location() + "/metadata/" + loaded.file().name();
  }

  List<String> notices() {
    List<String> notices = new ArrayList<>(keeper.notices(this));
    if (metadata().formatVersion() > IcebergRefusals.NEWEST_WRITABLE_VERSION) {
      notices.add(
          "Iceberg v"
              + metadata().formatVersion()
              + " is not an adopted spec, so this table is read-only.");
    }
    return notices;
  }
}
