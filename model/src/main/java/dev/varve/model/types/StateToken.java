package dev.varve.model.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A short text that differs for any two states of a table. */
public final class StateToken {
  private static final int BYTES = 8;

  private StateToken() {}

  public static String of(String names, byte[] content) {
    MessageDigest sha = sha256();
    sha.update(names.getBytes(UTF_8));
    return HexFormat.of().formatHex(sha.digest(content), 0, BYTES);
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }
}
