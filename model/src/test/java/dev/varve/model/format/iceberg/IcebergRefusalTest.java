package dev.varve.model.format.iceberg;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.CommitResult;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.TableMovedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergRefusalTest {
  @TempDir Path folder;
  private IcebergFixture table;
  private long good;

  @BeforeEach
  void aBadOverwrite() throws IOException {
    table = IcebergFixture.create(folder);
    good = table.append(row(1, "a"));

    table.overwrite(row(2, "b"));
  }

  @Test
  void undoNeedsARollbackAtTheHeadWhosePredecessorIsStillThere() throws IOException {
    Rollbacks.assertRefused(folder, RollbackRequest.undo(), "no rollback to undo");
    Rollbacks.to(folder, good);
    table.expireAllBut(2);
    Rollbacks.assertRefused(folder, RollbackRequest.undo(), "has expired");
  }

  @Test
  void aDamagedHeadDoesNotBlockTheWayBack() throws IOException {
    Files.delete(Path.of(table.table().currentSnapshot().manifestListLocation()));

    Rollbacks.to(folder, good);

    assertThat(table.libraryLines()).containsExactly("1|a");
  }

  @Test
  void aFolderWithAnotherTablesMetadata(@TempDir Path other) throws IOException {
    Files.copy(
        IcebergFixture.create(other).metadataFile(),
        table.commitFolder().resolve("v1.metadata.json"),
        StandardCopyOption.REPLACE_EXISTING);
    Rollbacks.assertRefused(folder, good, "v1.metadata.json belongs to another table");
  }

  @Test
  void anEncryptedTable() throws IOException {
    table.editMetadata(
        json -> json.withObjectProperty("properties").put("encryption.key-id", "key"));
    Rollbacks.assertRefused(folder, good, "encrypted");
  }

  @Test
  void anOlderMetadataFile() {
    Path older = table.metadataFile();
    table.append(row(3, "c"));
    assertThatThrownBy(() -> Rollbacks.to(older, good))
        .hasMessageContaining("not the newest metadata file");
  }

  @Test
  void aCatalogsFolderUntilTheUserSaysThatThereIsNone() throws IOException {
    assertThat(table.open().info().bypassesCatalog()).isFalse();
    table.renameAsCatalog();
    assertThat(table.open().info().bypassesCatalog()).isTrue();
    assertThat(table.open().refusalToWrite()).isEmpty();
    Rollbacks.assertRefused(folder, good, "A catalog seems to manage", "Connect to its catalog");

    CommitResult result =
        Rollbacks.plan(folder, good, Consent.NO_CATALOG).commit(CommitOptions.NONE);

    assertThat(result.notes()).anyMatch(note -> note.contains("other tools will not see"));
    assertThat(table.metadataFile().getFileName().toString())
        .matches("00004-[0-9a-f-]{36}\\.metadata\\.json");
    assertThat(folder.resolve("metadata/version-hint.text")).doesNotExist();
    assertThat(Read.head(folder)).containsExactly("1|a");
  }

  @Test
  void anyCommitSinceThePreview() throws IOException {
    for (Runnable other :
        List.<Runnable>of(
            () -> table.append(row(3, "c")),
            () -> table.addColumn("extra"),
            () -> table.expireAllBut(1))) {
      RollbackPlan plan = Rollbacks.plan(folder, good);
      other.run();
      var before = Read.fingerprint(folder);

      assertThatThrownBy(() -> plan.commit(CommitOptions.NONE))
          .isInstanceOf(TableMovedException.class);
      assertThat(Read.fingerprint(folder)).isEqualTo(before);
    }
  }
}
