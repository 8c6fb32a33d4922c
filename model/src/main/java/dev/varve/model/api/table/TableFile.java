package dev.varve.model.api.table;

/**
 * A file that a version is read from.
 *
 * @param path relative to the table's folder where it lies inside
 * @param content "data", or the kind of deletes that it holds
 */
public record TableFile(
    String path, String content, String format, String partition, long records, long bytes) {
  public boolean holdsData() {
    return content.startsWith("data");
  }
}
