package dev.varve.model.storage;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.varve.model.Limits;
import dev.varve.model.VarveException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a JSON metadata file, within the limits. */
public final class MetadataJson {
  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxTokenCount(Limits.METADATA_TOKENS).build())
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private MetadataJson() {}

  /**
   * @param in after any decompression
   */
  public static byte[] bytes(InputStream in, Path file) throws IOException {
    byte[] bytes = in.readNBytes(Limits.METADATA_BYTES + 1);
    Limits.require(bytes.length, Limits.METADATA_BYTES, file.toString(), "bytes of JSON");
    if (bytes.length == 0) {
      throw new IOException("it is empty");
    }
    return bytes;
  }

  public static JsonNode tree(byte[] bytes, Path file) throws IOException {
    try {
      return JSON.readTree(bytes);
    } catch (StreamConstraintsException e) {
      throw new VarveException(
          file
              + " is past Varve's limit: "
              + e.getOriginalMessage().replaceFirst(", from `.*", ")"),
          "If it has very many snapshots, have the table's owner expire some.",
          e);
    } catch (JsonEOFException e) {
      throw new IOException("it is cut short");
    }
  }

  public static JsonNode read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return tree(bytes(in, file), file);
    }
  }
}
