package dev.varve.model.format.iceberg;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** Lets the library prepare changes against metadata that lives only in memory. */
class ScratchOperations implements TableOperations {
  private final FileIO io;
  private final List<String> files = new CopyOnWriteArrayList<>();
  private TableMetadata current;

  ScratchOperations(TableMetadata current, FileIO io) {
    this.current = current;
    this.io = io;
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata updated) {
    current = updated;
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String fileName) {
    String location = current.location() + "/metadata/" + fileName;
    files.add(location);
    return location;
  }

  /** Given no properties, since they can name a class to load or another place to write. */
  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), Map.of());
  }

  /** Deletes the manifests and manifest lists that were written through these operations. */
  void discardFiles() {
    files.forEach(io::deleteFile);
  }
}
