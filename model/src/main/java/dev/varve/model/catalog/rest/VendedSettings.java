package dev.varve.model.catalog.rest;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;

/**
 * Iceberg's catalog hands a table's storage settings and keys only to a FileIO. This one keeps
 * them, and opens nothing.
 */
final class VendedSettings implements FileIO, SupportsStorageCredentials {
  private static final long serialVersionUID = 1L;

  private final Map<String, String> settings;
  private List<StorageCredential> credentials = List.of();

  VendedSettings(Map<String, String> settings) {
    this.settings = settings;
  }

  /** The keys whose prefix fits the table best come before any others. */
  Map<String, String> forTableAt(String location) {
    Map<String, String> merged = new HashMap<>(settings);
    credentials.stream()
        .filter(keys -> (location + "/").startsWith(keys.prefix()))
        .max(Comparator.comparingInt(keys -> keys.prefix().length()))
        .ifPresent(keys -> merged.putAll(keys.config()));
    return merged;
  }

  @Override
  public void setCredentials(List<StorageCredential> vended) {
    credentials = vended;
  }

  @Override
  public List<StorageCredential> credentials() {
    return credentials;
  }

  @Override
  public InputFile newInputFile(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void deleteFile(String path) {
    throw new UnsupportedOperationException();
  }
}
