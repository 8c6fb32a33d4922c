package dev.varve.model.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Parquet file under a footer that leaves its first row groups out. That makes a reader seek
 * which can only start at the beginning, as Delta's and Paimon's can.
 */
public final class LaterRowGroups {
  private static final int TAIL_BYTES = 8;
  private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

  private final Path file;
  private final byte[] ending;
  private final long firstPlace;
  private final long rowsLeftOut;

  private LaterRowGroups(Path file, byte[] ending, long firstPlace, long rowsLeftOut) {
    this.file = file;
    this.ending = ending;
    this.firstPlace = firstPlace;
    this.rowsLeftOut = rowsLeftOut;
  }

  /**
   * Empty if the row lies in the first group.
   *
   * @param row counted among those that are not deleted
   */
  public static Optional<LaterRowGroups> from(Path file, long row, RoaringBitmap deleted)
      throws IOException {
    FileMetaData footer;
    try (FileInput in = FileInput.open(file)) {
      int length =
          ByteBuffer.wrap(in.readAt(in.length() - TAIL_BYTES, Integer.BYTES))
              .order(ByteOrder.LITTLE_ENDIAN)
              .getInt();
      if (!Arrays.equals(in.readAt(in.length() - MAGIC.length, MAGIC.length), MAGIC)) {
        return Optional.empty();
      }
      footer =
          Util.readFileMetaData(
              new ByteArrayInputStream(in.readAt(in.length() - TAIL_BYTES - length, length)));
    }
    List<RowGroup> groups = footer.getRow_groups();
    int first = 0;
    long place = 0;
    while (first < groups.size() - 1
        && liveBefore(place + groups.get(first).getNum_rows(), deleted) <= row) {
      place += groups.get(first++).getNum_rows();
    }
    if (first == 0) {
      return Optional.empty();
    }
    ByteArrayOutputStream shorter = new ByteArrayOutputStream();
    Util.writeFileMetaData(
        footer
            .setRow_groups(groups.subList(first, groups.size()))
            .setNum_rows(footer.getNum_rows() - place),
        shorter);
    byte[] ending =
        ByteBuffer.allocate(shorter.size() + TAIL_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put(shorter.toByteArray())
            .putInt(shorter.size())
            .put(MAGIC)
            .array();
    return Optional.of(new LaterRowGroups(file, ending, place, liveBefore(place, deleted)));
  }

  /** The place in the whole file of the first row that is read. */
  public long firstPlace() {
    return firstPlace;
  }

  /** Not counting those that are deleted. */
  public long rowsLeftOut() {
    return rowsLeftOut;
  }

  /** Any other file opens as it is. */
  public FileInput open(Path asked) throws IOException {
    return asked.equals(file) ? FileInput.open(file).endingWith(ending) : FileInput.open(asked);
  }

  private static long liveBefore(long place, RoaringBitmap deleted) {
    return place - deleted.rangeCardinality(0, place);
  }
}
