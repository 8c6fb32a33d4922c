package org.apache.hadoop.io.compress;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Reads Brotli. Every format's Parquet reader asks for a class of this name, and none has one. */
@NullMarked
public final class BrotliCodec implements CompressionCodec {
  @Override
  public CompressionInputStream createInputStream(InputStream compressed) throws IOException {
    return new CompressionInputStream(new BrotliInputStream(compressed)) {
      @Override
      public int read() throws IOException {
        return in.read();
      }

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        return in.read(bytes, offset, length);
      }

      @Override
      public void resetState() {}
    };
  }

  @Override
  public CompressionInputStream createInputStream(
      InputStream compressed, @Nullable Decompressor unused) throws IOException {
    return createInputStream(compressed);
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) {
    throw new UnsupportedOperationException("Varve does not write Brotli");
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, @Nullable Compressor unused) {
    return createOutputStream(out);
  }

  @Override
  public @Nullable Class<? extends Compressor> getCompressorType() {
    return null;
  }

  @Override
  public @Nullable Compressor createCompressor() {
    return null;
  }

  @Override
  public @Nullable Class<? extends Decompressor> getDecompressorType() {
    return null;
  }

  @Override
  public @Nullable Decompressor createDecompressor() {
    return null;
  }

  @Override
  public String getDefaultExtension() {
    return ".br";
  }
}
