package dev.varve.model.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.servers.Seaweed;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("servers")
class ObjectStoreTest {
  /** S3 takes no smaller part but the last. */
  private static final int PART_BYTES = 5 << 20;

  @ParameterizedTest
  @ValueSource(ints = {100, 2 * PART_BYTES + 1})
  void theStoreCopiesAnObjectOfAnySize(int size) throws IOException {
    byte[] content = new byte[size];
    new Random(size).nextBytes(content);
    S3Path from = (S3Path) Seaweed.newFolder().resolve("p=a b+%2F/from");
    S3Path to = (S3Path) from.resolveSibling("to");
    from.getFileSystem().put(from, content);

    from.getFileSystem().copy(from, to, PART_BYTES);

    assertThat(Files.readAllBytes(to)).isEqualTo(content);
  }
}
