package dev.varve.model.storage;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A file or an object, to be read from any offset. Every format's reader gets its bytes here. */
public final class FileInput extends InputStream {
  /** Java keeps a native buffer as large as a thread's largest read of a local file. */
  private static final int MOST_BYTES_A_LOCAL_READ = 1 << 20;

  private static final int BUFFER_BYTES = 4 << 10;

  private final SeekableByteChannel channel;
  private final int mostBytes;
  private final long length;

  private long position;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);
  private long bufferStart;

  private FileInput(SeekableByteChannel channel, int mostBytes) throws IOException {
    this.channel = channel;
    this.mostBytes = mostBytes;
    this.length = channel.size();
  }

  public static FileInput open(Path file) throws IOException {
    try {
      return new FileInput(
          Files.newByteChannel(file),
          Store.of(file).isRemote() ? Integer.MAX_VALUE : MOST_BYTES_A_LOCAL_READ);
    } catch (NoSuchFileException e) {
      // The libraries look for this class.
      throw (IOException) new FileNotFoundException(file.toString()).initCause(e);
    }
  }

  public long length() {
    return length;
  }

  public long position() {
    return position;
  }

  public void seek(long offset) {
    position = offset;
  }

  public void readFully(byte[] bytes, int offset, int count) throws IOException {
    if (readNBytes(bytes, offset, count) < count) {
      throw new EOFException("it is cut short");
    }
  }

  public byte[] readAt(long offset, int count) throws IOException {
    if (offset < 0 || count < 0 || offset + count > length) {
      throw new EOFException("it is cut short");
    }
    byte[] bytes = new byte[count];
    seek(offset);
    readFully(bytes, 0, count);
    return bytes;
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(buffer.get((int) (position++ - bufferStart))) : -1;
  }

  @Override
  public int read(byte[] bytes, int offset, int count) throws IOException {
    if (count == 0) {
      return 0;
    }
    int read = -1;
    if (count >= BUFFER_BYTES) {
      read = readInto(ByteBuffer.wrap(bytes, offset, Math.min(count, mostBytes)));
    } else if (fill()) {
      read = (int) Math.min(count, bufferStart + buffer.limit() - position);
      buffer.get((int) (position - bufferStart), bytes, offset, read);
    }
    position += Math.max(0, read);
    return read;
  }

  @Override
  public long skip(long count) {
    long skipped = Math.max(0, Math.min(count, length - position));
    position += skipped;
    return skipped;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /** Some readers take a byte at a time. False at the end of the file. */
  private boolean fill() throws IOException {
    if (position < bufferStart || position >= bufferStart + buffer.limit()) {
      buffer.limit(0);
      bufferStart = position;
      buffer.limit(Math.max(0, readInto(ByteBuffer.wrap(buffer.array()))));
    }
    return buffer.limit() > 0;
  }

  private int readInto(ByteBuffer target) throws IOException {
    return position >= length
        ? -1
        : channel
            .position(position)
            .read(
                target.limit(
                    target.position() + (int) Math.min(target.remaining(), length - position)));
  }
}
