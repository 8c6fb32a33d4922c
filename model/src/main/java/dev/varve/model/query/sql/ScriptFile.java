package dev.varve.model.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.Limits;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A script in a file. */
public final class ScriptFile {
  /** No character takes more in UTF-8, and neither does a line's end. */
  private static final int MOST_BYTES_A_CHARACTER = 3;

  private static final int MOST_BYTES = (Limits.SQL_CHARACTERS + 1) * MOST_BYTES_A_CHARACTER;

  private ScriptFile() {}

  /** Its UTF-8 text, without a byte-order mark, and with a line feed for each end of a line. */
  public static String read(Path file) {
    if (Files.isDirectory(file)) {
      throw new VarveException(file + " is a folder.", "Name a file that holds SQL.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new VarveException(
            file
                + " is too long: a script has at most "
                + Words.number(Limits.SQL_CHARACTERS)
                + " characters.",
            "Run it in parts.");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      // UTF-16 without a mark can be valid UTF-8.
      if (text.indexOf('\0') >= 0) {
        throw notUtf8(file);
      }
      return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    } catch (NoSuchFileException e) {
      throw new VarveException("There is no file " + file + ".", "Check the path.", e);
    } catch (CharacterCodingException e) {
      throw notUtf8(file);
    } catch (IOException e) {
      throw VarveException.explain(e, "Cannot read " + file, "Check its permissions.");
    }
  }

  private static VarveException notUtf8(Path file) {
    return new VarveException(file + " is not UTF-8 text.", "Save it as UTF-8 in your editor.");
  }
}
