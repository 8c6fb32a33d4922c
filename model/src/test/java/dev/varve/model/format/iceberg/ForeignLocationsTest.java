package dev.varve.model.format.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Scripts;
import dev.varve.model.api.Tables;
import dev.varve.model.format.iceberg.metadata.LoadedMetadata;
import dev.varve.model.format.iceberg.metadata.MetadataFolder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForeignLocationsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "C:\\data lake\\orders",
        "file:/C:/lake/orders",
        "file:///c:/lake/orders/",
        "\\\\server\\share\\orders",
        "file://server/share/orders"
      })
  void aTableFromWindowsReadsAndIsWrittenUnderItsOwnLocation(String location) {
    BackdatedOperations.create(
        folder,
        TableMetadata.newTableMetadata(
            IcebergFixture.ID_AND_NAME, PartitionSpec.unpartitioned(), location, Map.of()),
        Instant.now());
    Scripts sql = Scripts.on(folder);
    assertThat(
            sql.run(
                "INSERT INTO t VALUES (1, 'a'), (2, 'b'); INSERT INTO t REPLACE WHERE id = 1 VALUES"
                    + " (3, 'c'); FROM t"))
        .containsExactly("2|b", "3|c");
    Rollbacks.undo(folder);
    assertThat(Read.head(folder)).containsExactly("1|a", "2|b");
    assertThat(
            LoadedMetadata.read(new MetadataFolder(folder).files().get(0))
                .metadata()
                .currentSnapshot()
                .manifestListLocation())
        .startsWith(location);
    assertThat(Tables.open(folder).info().notices())
        .singleElement()
        .asString()
        .contains("not where the table says");
  }
}
