package dev.varve.model.format.iceberg.metadata;

import dev.varve.model.api.table.Access;
import dev.varve.model.storage.Relocation;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/** One state of a table: the metadata in force, who keeps it, and the way to the rest. */
public record TableState(
    MetadataFolder folder,
    LoadedMetadata loaded,
    MetadataKeeper keeper,
    Access access,
    Relocation relocation) {
  public static final int NEWEST_WRITABLE_VERSION = 3;

  public TableMetadata metadata() {
    return loaded.metadata();
  }

  public FileIO io() {
    return new FolderFileIO(relocation);
  }

  /** The same table with metadata that is not published yet. */
  public TableState withDraft(TableMetadata draft) {
    return new TableState(
        folder,
        new LoadedMetadata(loaded.file(), draft, loaded.digest(), loaded.stamp()),
        keeper,
        access,
        relocation);
  }

  public void requireUnchanged() {
    keeper.requireUnchanged(this);
  }

  /** The address of its metadata file, as other engines would record it. */
  public String recordedFile() {
    return keeper instanceof CatalogKeeper catalog
        ? catalog.current().location()
        : metadata().location() + "/metadata/" + loaded.file().name();
  }

  public List<String> notices() {
    List<String> notices = new ArrayList<>(keeper.notices(this));
    if (metadata().formatVersion() > NEWEST_WRITABLE_VERSION) {
      notices.add(
          "Iceberg v"
              + metadata().formatVersion()
              + " is not an adopted spec, so this table is read-only.");
    }
    return notices;
  }
}
