package dev.varve.model.api.catalog;

import java.util.Optional;

/** Where secrets are kept between runs. */
public interface Keychain {
  Optional<String> read(String key);

  /**
   * @return false if there is no keychain, or it would not take the secret
   */
  boolean write(String key, String secret);

  void delete(String key);

  /** The Keychain of macOS, Windows' Credential Manager, or the Secret Service on Linux. */
  static Keychain ofThisSystem() {
    return new SystemKeychain();
  }
}
