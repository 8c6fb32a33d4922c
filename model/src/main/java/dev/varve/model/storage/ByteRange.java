package dev.varve.model.storage;

/** Some bytes of a file. */
public record ByteRange(long start, long length) {
  public long end() {
    return start + length;
  }
}
