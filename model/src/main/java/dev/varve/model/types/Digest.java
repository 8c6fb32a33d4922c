package dev.varve.model.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;

/** 128 bits that are equal for rows that are equal in some columns. */
public final class Digest {
  private static final int BYTES = 16;

  private static final ThreadLocal<MessageDigest> SHA = ThreadLocal.withInitial(StateToken::sha256);
  private final List<SharedColumn> columns;

  public Digest(List<SharedColumn> columns) {
    this.columns = columns;
  }

  public static Digest ofWhole(Schema schema) {
    return new Digest(SharedColumn.between(schema, schema));
  }

  /**
   * @param isBefore which of the two schemas the row has
   */
  public byte[] of(List<?> row, boolean isBefore) {
    return Arrays.copyOf(
        SHA.get().digest(SharedColumn.canonical(columns, row, isBefore).getBytes(UTF_8)), BYTES);
  }
}
