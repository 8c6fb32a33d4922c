package dev.varve.model.proofs;

import static dev.varve.model.Fixture.row;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.VarveException;
import dev.varve.model.api.ChoiceNeededException;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.check.Damage;
import dev.varve.model.storage.DamagedFileException;
import dev.varve.model.storage.Faults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cuts, empties and removes each file of a table in turn. */
class DamageTest {
  enum Harm {
    HALF,
    LAST_BYTES,
    AT_A_BLOCK,
    EMPTY,
    MISSING
  }

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "iceberg parquet",
        "iceberg avro",
        "iceberg orc",
        "paimon parquet",
        "paimon avro",
        "paimon orc",
        "delta parquet"
      })
  void rowsAreRightOrTheFileIsNamed(String kind) throws IOException {
    Path folder = root.resolve("t");
    String files = kind.substring(kind.indexOf(' ') + 1);
    Fixture table =
        kind.startsWith("iceberg")
            ? IcebergFixture.create(
                folder,
                "write.format.default",
                files,
                "format-version",
                files.equals("avro") ? "2" : "3")
            : kind.startsWith("paimon")
                ? PaimonFixture.create(
                    folder,
                    "file.format=" + files,
                    "primary-key=id",
                    "bucket=1",
                    "deletion-vectors.enabled=" + files.equals("parquet"))
                : DeltaFixture.create(folder);
    table.append(row(1, "a"), row(2, "b"), row(3, "c"));
    if (table instanceof IcebergFixture iceberg) {
      iceberg.deletePositions(0);
    } else {
      table.delete(1, row(2, "b"), row(3, "c"));
    }
    if (table instanceof DeltaFixture delta) {
      delta.checkpoint();
    }
    table.addColumn("note");
    table.append(row(4, "d", "n"));
    if (table instanceof DeltaFixture delta) {
      delta.checksum();
    }
    Table whole = table.open();
    Map<SnapshotId, List<String>> right =
        whole.history().snapshots().stream()
            .collect(
                toMap(
                    Snapshot::id,
                    snapshot -> Read.lines(whole.resolve(Selector.of(snapshot.id())))));
    List<String> head = Read.head(folder);

    int copies = 0;
    for (Path file : Read.files(folder)) {
      for (Harm harm : Harm.values()) {
        // Each copy has a place of its own, so that no cache knows its files.
        Path copy = root.resolve("copy" + copies++);
        Path harmed = copy.resolve(folder.relativize(file));
        if (!file.getFileName().toString().startsWith(".")
            && harm(Read.copy(folder, copy).resolve(harmed), harm)) {
          assertThatCode(() -> check(copy, harmed.getFileName().toString(), right, head))
              .as("%s %s", harm, harmed)
              .doesNotThrowAnyException();
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void theSnapshotsAffectedAreListedAndTheOthersRead(Fixture.Format format) throws IOException {
    Fixture table = format.create(root);
    long first = table.append(row(1, "a"));
    long second = table.overwrite(row(2, "b"));
    Path file =
        table.open().resolve(Selector.LATEST).contents().neededFiles().stream()
            .filter(path -> path.toString().endsWith(".parquet"))
            .findFirst()
            .orElseThrow();
    long third = table.append(row(3, "c"));
    table.overwrite(row(4, "d"));
    Faults.cutTo(file, 20);
    assertThatThrownBy(() -> Read.at(root, third))
        .isInstanceOfSatisfying(
            DamagedFileException.class,
            damage ->
                assertThat(Damage.describe(table.open(), damage, new Progress()))
                    .startsWith("The damage affects 2 of")
                    .endsWith(second + " to " + third + "."));
    assertThat(Read.at(root, first)).containsExactly("1|a");
    Rollbacks.assertRefused(root, second, file.getFileName().toString());
  }

  private static void check(
      Path folder, String name, Map<SnapshotId, List<String>> right, List<String> head)
      throws IOException {
    Table table;
    String said;
    try {
      table = Tables.open(folder);
      said = table.info().warnings().toString();
    } catch (ChoiceNeededException e) {
      table = Tables.open(Path.of(e.choices().get(0).address()));
      said = e.getMessage();
      assertThat(said).contains(name);
      assertThat(table.info().warnings().toString()).contains("read-only");
    } catch (VarveException e) {
      // Nothing can be read without the first commit or schema, or a checkpoint that stands in for
      // it.
      assertThat(e).hasMessageContaining(name);
      return;
    }
    for (Snapshot snapshot : table.history().snapshots()) {
      try {
        assertThat(Read.lines(table.resolve(Selector.of(snapshot.id()))))
            .isEqualTo(right.get(snapshot.id()));
      } catch (VarveException e) {
        assertThat(e).hasMessageContaining(name);
      }
    }
    if (table.history().snapshots().size() < right.size()
        && table
            .history()
            .head("main")
            .map(Snapshot::id)
            .map(right::get)
            .filter(head::equals)
            .isEmpty()) {
      assertThat(said).contains(name);
      assertThat(table.refusalToWrite()).isPresent();
    }
  }

  /** False where this harm cannot be done to this file. */
  private static boolean harm(Path file, Harm harm) throws IOException {
    String content = Files.readString(file, StandardCharsets.ISO_8859_1);
    boolean isAvro = content.startsWith("Obj\1");
    switch (harm) {
      case HALF -> Faults.cutTo(file, content.length() / 2);
      case LAST_BYTES -> Faults.cutTo(file, Math.max(0, content.length() - 3));
      case AT_A_BLOCK -> {
        // Nothing records the size of this one, and it can rightly be without entries.
        if (!isAvro || file.getFileName().toString().startsWith("index-manifest")) {
          return false;
        }
        Faults.cutTo(file, content.indexOf(content.substring(content.length() - 16)) + 16L);
      }
      case EMPTY -> Faults.cutTo(file, 0);
      case MISSING -> Files.delete(file);
    }
    return true;
  }
}
