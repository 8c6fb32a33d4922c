package dev.varve.model.catalog;

import com.microsoft.credentialstorage.SecretStore;
import com.microsoft.credentialstorage.StorageProvider;
import com.microsoft.credentialstorage.model.StoredCredential;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asked only when a connection has a secret, since asking can make the desktop prompt. */
final class SystemKeychain implements Keychain {
  private static final Logger LOG = LoggerFactory.getLogger(SystemKeychain.class);

  @Override
  public Optional<String> read(String key) {
    return ask(store -> store.get(key)).map(stored -> new String(stored.getPassword()));
  }

  @Override
  public boolean write(String key, String secret) {
    // Some stores cut a long secret short without a word.
    return ask(store -> store.add(key, new StoredCredential("Varve", secret.toCharArray())))
            .orElse(false)
        && read(key).equals(Optional.of(secret));
  }

  @Override
  public void delete(String key) {
    ask(store -> store.delete(key));
  }

  private static <T> Optional<T> ask(Function<SecretStore<StoredCredential>, @Nullable T> request) {
    try {
      return Optional.ofNullable(
              StorageProvider.getCredentialStorage(true, StorageProvider.SecureOption.REQUIRED))
          .map(request);
    } catch (RuntimeException | LinkageError e) {
      LOG.warn("The system's keychain cannot be used: {}", e.getClass().getName());
      return Optional.empty();
    }
  }
}
