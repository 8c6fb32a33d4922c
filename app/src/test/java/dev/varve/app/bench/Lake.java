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

  private static final List<DataFiles.Column> WIDE =
      IntStream.range(0, 1000)
          .mapToObj(
              i ->
                  new DataFiles.Column(
                      "c" + i, i % 4 == 3 ? "string" : "long", "hash(i, " + i + ") % 1000"))
          .toList();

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
    List<List<Path>> commits =
        name.endsWith("-billion")
            ? Collections.nCopies(10_000, smallFiles())
            : name.endsWith("-10k-files")
                ? Collections.nCopies(1_000, smallFiles())
                : Collections.nCopies(name.endsWith("-200m") ? 10 : 1, data.commits()).stream()
                    .flatMap(List::stream)
                    .map(List::of)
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

    } else {
      IcebergTables iceberg = new IcebergTables(table, DataFiles.COLUMNS);
      for (List<Path> files : commits) {
        if (deletes) {
          iceberg.appendWithDeletes(files.get(0));
        } else {
          iceberg.append(files);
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
    IcebergTables iceberg = new IcebergTables(table, WIDE);
    for (int commit = 0; commit < DataFiles.COMMITS; commit++) {
      iceberg.append(List.of(wideFile()));
    }
    iceberg.finish();
  }

  List<Path> smallFiles() {
    return IntStream.range(0, FILES_A_COMMIT)
        .mapToObj(
            i ->
                data.file(
                    "small-" + i,
                    DataFiles.COLUMNS,
                    "range(" + i * SMALL_ROWS + ", " + (i + 1) * SMALL_ROWS + ") r(i)"))
        .toList();
  }

  Path wideFile() {
    return data.file("wide", WIDE, "range(20000) r(i)");
  }
}
