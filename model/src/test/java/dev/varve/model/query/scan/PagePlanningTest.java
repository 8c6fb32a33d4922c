package dev.varve.model.query.scan;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitGroup;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is planned for a page is the start of what the library plans for the whole. */
class PagePlanningTest {
  @TempDir Path root;

  @Test
  void aLargeMergedManifestIsReadFromItsEnd() {
    IcebergFixture table = IcebergFixture.create(root, "commit.manifest.min-count-to-merge", "2");
    for (int commit = 0; commit < 12; commit++) {
      table.append(row(commit, "a"));
      DataFile file =
          table.table().currentSnapshot().addedDataFiles(table.table().io()).iterator().next();
      AppendFiles copies = table.table().newAppend();
      for (int copy = 0; copy < 90; copy++) {
        copies.appendFile(copyOf(file));
      }
      copies.commit();
    }
    Version version = table.open().resolve(Selector.LATEST);

    SplitGroup manifest = (SplitGroup) version.parts().get(0);
    assertThat(manifest.members(new Progress())).hasSize(2);
    assertThat(filesOf(version.parts())).isEqualTo(filesOf(version.splits())).hasSize(12 * 91);
    assertThat(Read.all(Rows.stream(version, Query.all(version.schema()), 90, 2, new Progress())))
        .containsExactly(List.of(0, "a"), List.of(1, "a"));
  }

  @Test
  void paimonPagesByManifestThroughPartitionsAndOverwrites() {
    PaimonFixture table =
        PaimonFixture.create(root, "partition=name", "manifest.merge-min-count=3");
    Scripts sql = Scripts.on(root);
    for (int commit = 0; commit < 6; commit++) {
      table.append(row(commit, "b"), row(commit + 10, commit % 2 == 0 ? "a" : null));
      if (commit % 3 == 1) {
        sql.run(
            "INSERT INTO t REPLACE WHERE id = " + commit + " SELECT " + (commit + 100) + ", 'c'");
      }
    }

    Table open = table.open();
    for (Snapshot snapshot : open.history().snapshots()) {
      Version version = open.resolve(Selector.of(snapshot.id()));
      assertThat(version.parts()).allMatch(SplitGroup.class::isInstance);
      assertThat(filesOf(version.parts())).isEqualTo(filesOf(version.splits()));
      assertThat(Read.rows(version)).isEqualTo(Read.rows(Read.byLibrary(version)));
    }
  }

  @Test
  void paimonPartitionsThatShareAFolderKeepTheirOrder() {
    PaimonFixture table = PaimonFixture.create(root, "partition=name");
    for (String name : Arrays.asList("  ", null, "", " ", "   ")) {
      table.append(row(1, name));
    }
    Version version = table.open().resolve(Selector.LATEST);

    assertThat(filesOf(version.parts())).isEqualTo(filesOf(version.splits()));
  }

  static DataFile copyOf(DataFile file) {
    Path source = Path.of(file.location().replaceFirst("^file:", ""));
    try {
      Path copy = Files.copy(source, source.resolveSibling(UUID.randomUUID() + ".parquet"));
      return DataFiles.builder(PartitionSpec.unpartitioned())
          .copy(file)
          .withPath(copy.toString())
          .build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> filesOf(List<? extends Split> splits) {
    return splits.stream()
        .flatMap(
            split ->
                (split instanceof SplitGroup group
                        ? filesOf(group.members(new Progress()))
                        : ((FileSplit) split).dataFiles())
                    .stream())
        .toList();
  }
}
