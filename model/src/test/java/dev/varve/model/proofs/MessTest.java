package dev.varve.model.proofs;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Fixture;
import dev.varve.model.Jvm;
import dev.varve.model.Read;
import dev.varve.model.Repairs;
import dev.varve.model.Rollbacks;
import dev.varve.model.Scripts;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.storage.MetadataJson;
import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ordinary mess gives what clean input does. */
class MessTest {
  private static final AtomicBoolean LOADED = new AtomicBoolean();

  @TempDir Path root;

  @Test
  void awkwardFoldersUnderATurkishLocaleInAFarZoneAndWithoutHadoopsFileSystem() throws Exception {
    List<Object> tables = new ArrayList<>();
    for (String name :
        List.of("two words", "100%25 #1", "[a]{b}*?", "c:d", "name=5", "É\u0301ü 日本語 Iı")) {
      for (Fixture table :
          List.of(
              IcebergFixture.create(
                  root.resolve("i" + tables.size()),
                  "write.format.default",
                  tables.size() % 2 == 0 ? "orc" : "parquet"),
              PaimonFixture.create(
                  root.resolve("p" + tables.size()),
                  "partition=name",
                  "file.format=" + (tables.size() % 2 == 0 ? "orc" : "parquet")),
              DeltaFixture.create(root.resolve("d" + tables.size())))) {
        table.append(row(1, "I"), row(2, "b"));
        Path moved =
            Files.move(
                table.folder(),
                Files.createDirectories(root.resolve("in " + tables.size()).resolve(name))
                    .resolve(name));
        tables.add(
            tables.size() % 4 == 0
                ? Files.createSymbolicLink(root.resolve("link" + tables.size()), moved)
                : moved);
      }
    }
    Path classes = root.resolve("classes.log");
    String output =
        Jvm.output(
            Jvm.start(
                List.of(
                    "-Duser.language=tr",
                    "-Duser.country=TR",
                    "-Duser.timezone=Pacific/Chatham",
                    "-Xlog:class+load:file=" + classes),
                EveryWrite.class,
                tables.toArray()));
    assertThat(output.lines())
        .hasSameSizeAs(tables)
        .containsOnly("[2|b, 3|i] [1|I, 2|b] [1|I, 2|b]");
    // These are what would need winutils on Windows.
    assertThat(classes)
        .content()
        .contains("org.apache.orc")
        .doesNotContain("RawLocalFileSystem", "NativeIO", "UserGroupInformation");
  }

  @ParameterizedTest
  @EnumSource
  void aTableThatIsMadeAgainUnderTheSameFileNamesIsNotTakenForTheOld(Fixture.Format format)
      throws IOException {
    Fixture table = format.create(root.resolve("t"));
    long first = table.append(row(1, "a"));
    table.append(row(2, "b"));
    Table old = table.open();
    RollbackPlan plan = Rollbacks.plan(table.folder(), first);
    SafeFiles.discardTree(table.folder());
    format.create(table.folder()).append(row(8, "y"));
    table.append(row(9, "z"));
    assertThatThrownBy(() -> plan.commit(CommitOptions.NONE))
        .isInstanceOf(TableMovedException.class);
    assertThat(Read.lines(old.newer().orElseThrow().resolve(Selector.LATEST)))
        .containsExactly("8|y", "9|z");
  }

  @Test
  void optionsThatNameClassesOrOtherPlacesLoadAndTouchNothing() throws IOException {
    String canary = MessTest.class.getName() + "$Canary";
    Path elsewhere = Files.createDirectory(root.resolve("elsewhere"));
    IcebergFixture iceberg = IcebergFixture.create(root.resolve("i"));
    PaimonFixture paimon = PaimonFixture.create(root.resolve("p"));
    List.of(iceberg, paimon).forEach(table -> table.append(row(1, "I"), row(2, "b")));
    iceberg.editMetadata(
        json -> {
          ObjectNode properties = json.withObjectProperty("properties");
          List.of(
                  "write.location-provider.impl",
                  "io-impl",
                  "metrics-reporter-impl",
                  "encryption.kms-impl",
                  "parquet.crypto.factory.class")
              .forEach(key -> properties.put(key, canary));
          List.of("write.data.path", "write.metadata.path", "write.folder-storage.path")
              .forEach(key -> properties.put(key, elsewhere.toString()));
        });
    Path schema = paimon.folder().resolve("schema/schema-0");
    ObjectNode json = (ObjectNode) MetadataJson.read(schema);
    List.of(
            "commit.callbacks",
            "tag.callbacks",
            "parquet.crypto.factory.class",
            "parquet.read.support.class",
            "partition.mark-done-action.custom.class")
        .forEach(key -> json.withObjectProperty("options").put(key, canary));
    json.withObjectProperty("options")
        .put("data-file.external-paths", elsewhere.toUri().toString())
        .put("data-file.external-paths.strategy", "round-robin")
        .put("global-index.external-path", elsewhere.toString());
    Files.writeString(schema, json.toString());

    assertThat(Stream.of(iceberg.folder(), paimon.folder()).map(EveryWrite::on))
        .containsOnly("[2|b, 3|i] [1|I, 2|b] [1|I, 2|b]");
    assertThat(LOADED).isFalse();
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void aDataFolderOutsideTheTableIsNeverWritten() throws IOException {
    PaimonFixture table =
        PaimonFixture.create(root.resolve("p"), "data-file.path-directory=../outside");
    Scripts.on(table.folder()).assertRefused("INSERT INTO t VALUES (1, 'a')", "outside");
    assertThat(root.resolve("outside")).doesNotExist();
  }

  /** Says so when it is initialised. */
  public static final class Canary {
    static {
      LOADED.set(true);
    }

    private Canary() {}
  }

  static final class EveryWrite {
    private EveryWrite() {}

    public static void main(String[] tables) {
      Arrays.stream(tables).map(Path::of).map(EveryWrite::on).forEach(System.out::println);
    }

    static String on(Path folder) {
      Snapshot start = Tables.open(folder).history().head("main").orElseThrow();
      Scripts sql = Scripts.on(folder);
      List<String> replaced =
          sql.run(
              "insert into T replace where ID = 1 select 3, lower(NAME) from t where id = 1; from t"
                  + " order by id");
      Repairs.commit(
          folder,
          Repairs.of(
              folder, Tables.open(folder).history().head("main").orElseThrow().id().number()));
      List<String> reverted = sql.run("from t order by id");
      return replaced
          + " "
          + reverted
          + " "
          + sql.run("rollback table t to timestamp '" + start.time() + "'; from t order by id");
    }
  }
}
