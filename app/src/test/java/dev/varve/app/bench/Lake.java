package dev.varve.app.bench;

import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The benchmark's tables, each made on first use. Files are hard links, so all fit into 2 GB. */
final class Lake {
  private static final int SMALL_ROWS = 10_000;
  private static final int FILES_A_COMMIT = 10;

  private final Path folder;
  private final DataFiles data;

  Lake(Path folder) throws IOException {
    this.folder = folder;
    this.data = new DataFiles(folder.resolve("files"));
  }

  DataFiles data() {
    return data;
  }

  Path table(String name) throws Exception {
    Path table = folder.resolve(name);
    Path done = folder.resolve(name + ".done");
    if (!Files.exists(done)) {
      SafeFiles.discardTree(table);
      write(name, table);
      Files.createFile(done);
    }
    return table;
  }

  private void write(String name, Path table) throws Exception {
    List<Path> commits =
        Collections.nCopies(name.endsWith("-200m") ? 10 : 1, data.commits()).stream()
            .flatMap(List::stream)
            .toList();
    boolean deletes = name.endsWith("-deletes");
    if (name.equals("paimon-keyed")) {
      PaimonTables.keyed(table, data);
    } else if (name.startsWith("paimon")) {
      PaimonTables.append(table, commits, deletes);
    } else if (name.startsWith("delta")) {
      DeltaTables.write(table, commits, deletes);
    } else if (name.equals("iceberg-wide")) {
      wide(table);
    } else if (name.equals("iceberg-billion") || name.equals("iceberg-10k-files")) {
      manySnapshots(table, name.endsWith("billion") ? 10_000 : 1_000);
    } else {
      IcebergTables iceberg = new IcebergTables(table, DataFiles.COLUMNS);
      for (Path file : commits) {
        if (deletes) {
          iceberg.appendWithDeletes(file);
        } else {
          iceberg.append(List.of(file));
        }
      }
      if (name.equals("iceberg-rewritten")) {
        iceberg.replace(
            7,
            data.file(
                "rewritten",
                DataFiles.COLUMNS,
                "range(7000000, 8000000) r(i) WHERE i % 1000 <> 0"));
      }
      iceberg.finish();
    }
  }

  private void wide(Path table) throws IOException {
    List<DataFiles.Column> columns =
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    new DataFiles.Column(
                        "c" + i, i % 4 == 3 ? "string" : "long", "hash(i, " + i + ") % 1000"))
            .toList();
    IcebergTables iceberg = new IcebergTables(table, columns);
    for (int commit = 0; commit < DataFiles.COMMITS; commit++) {
      iceberg.append(List.of(data.file("wide", columns, "range(20000) r(i)")));
    }
    iceberg.finish();
  }

  private void manySnapshots(Path table, int commits) throws IOException {
    List<Path> files =
        IntStream.range(0, FILES_A_COMMIT)
            .mapToObj(
                i ->
                    data.file(
                        "small-" + i,
                        DataFiles.COLUMNS,
                        "range(" + i * SMALL_ROWS + ", " + (i + 1) * SMALL_ROWS + ") r(i)"))
            .toList();
    IcebergTables iceberg = new IcebergTables(table, DataFiles.COLUMNS);
    for (int commit = 0; commit < commits; commit++) {
      iceberg.append(files);
    }
    iceberg.finish();
  }
}
