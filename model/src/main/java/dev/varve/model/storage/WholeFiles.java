package dev.varve.model.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Tells a file that is cut short by its end. Some readers, Avro's among them, would just stop
 * early.
 */
public final class WholeFiles {
  private static final int MAGIC_BYTES = 4;
  private static final int AVRO_MARKER_BYTES = 16;

  private WholeFiles() {}

  /**
   * @param cleanup the format's word for what deletes old files
   */
  public static void require(Path file, String cleanup) throws IOException {
    try (FileInput in = FileInput.open(requireSize(file, 1, cleanup))) {
      byte[] start = in.readAt(0, (int) Math.min(MAGIC_BYTES, in.length()));
      String magic = new String(start, ISO_8859_1);
      if (in.length() <= MAGIC_BYTES
          && Stream.of("PAR1", "PFA1", "Obj\1", "ORC").anyMatch(known -> known.startsWith(magic))) {
        throw DamagedFileException.cutShort(file);
      }
      boolean whole =
          switch (magic) {
            case "PAR1", "PFA1" ->
                Arrays.equals(in.readAt(in.length() - MAGIC_BYTES, MAGIC_BYTES), start);
            case "Obj\1" ->
                Arrays.equals(
                    avroMarker(in), in.readAt(in.length() - AVRO_MARKER_BYTES, AVRO_MARKER_BYTES));
            default ->
                !magic.startsWith("ORC")
                    || new String(in.readAt(in.length() - MAGIC_BYTES, 3), ISO_8859_1)
                        .equals("ORC");
          };
      if (!whole) {
        throw DamagedFileException.cutShort(file);
      }
    } catch (EOFException e) {
      throw DamagedFileException.cutShort(file);
    }
  }

  public static Path requireSize(Path file, long leastBytes, String cleanup) {
    if (!Files.exists(file)) {
      throw DamagedFileException.missing(file, cleanup);
    }
    if (Folders.size(file) < leastBytes) {
      throw DamagedFileException.cutShort(file);
    }
    return file;
  }

  /** It ends the header, and every block after it. */
  private static byte[] avroMarker(FileInput in) throws IOException {
    in.seek(MAGIC_BYTES);
    Decoder header = DecoderFactory.get().binaryDecoder(in, null);
    for (long entries = header.skipMap(); entries != 0; entries = header.skipMap()) {
      for (long i = 0; i < 2 * entries; i++) {
        header.skipBytes();
      }
    }
    byte[] marker = new byte[AVRO_MARKER_BYTES];
    header.readFixed(marker);
    return marker;
  }
}
