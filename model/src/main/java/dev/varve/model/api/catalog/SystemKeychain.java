package dev.varve.model.api.catalog;

import com.microsoft.credentialstorage.SecretStore;
import com.microsoft.credentialstorage.StorageProvider;
import com.microsoft.credentialstorage.model.StoredCredential;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asked only when a connection has a secret, since asking can make the desktop prompt. */
final class SystemKeychain implements Keychain {
  private static final Logger LOG = LoggerFactory.getLogger(SystemKeychain.class);

  @Override
  public Optional<String> read(String key) {
    return ask(() -> Store.read(key));
  }

  @Override
  public boolean write(String key, String secret) {
    // Some stores cut a long secret short without a word.
    return ask(() -> Store.add(key, secret)).orElse(false) && read(key).equals(Optional.of(secret));
  }

  @Override
  public void delete(String key) {
    ask(() -> Store.delete(key));
  }

  private static <T> Optional<T> ask(Supplier<Optional<T>> request) {
    try {
      return request.get();
    } catch (RuntimeException | LinkageError e) {
      LOG.warn("The system's keychain cannot be used: {}", e.getClass().getName());
      return Optional.empty();
    }
  }

  /** Apart, since the library's jar is signed and checking that would slow down every start. */
  private static final class Store {
    static Optional<String> read(String key) {
      return open().map(store -> store.get(key)).map(stored -> new String(stored.getPassword()));
    }

    static Optional<Boolean> add(String key, String secret) {
      return open()
          .map(store -> store.add(key, new StoredCredential("Varve", secret.toCharArray())));
    }

    static Optional<Boolean> delete(String key) {
      return open().map(store -> store.delete(key));
    }

    private static Optional<SecretStore<StoredCredential>> open() {
      return Optional.ofNullable(
          StorageProvider.getCredentialStorage(true, StorageProvider.SecureOption.REQUIRED));
    }
  }
}
