package dev.varve.app.bench;

import dev.varve.model.api.scan.Footer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryRowWriter;
import org.apache.paimon.deletionvectors.BitmapDeletionVector;
import org.apache.paimon.deletionvectors.DeletionVector;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.FileSource;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.stats.SimpleStats;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.types.DataTypeJsonParser;

/** A Paimon table to which the library commits files that are written already. */
final class PaimonTables {
  /**
   * In the keyed table each commit updates so many rows of the one before, which makes every read a
   * merge.
   */
  private static final int UPDATED = DataFiles.ROWS / 100;

  private final Path folder;
  private final FileStoreTable table;
  private long sequence;

  private PaimonTables(Path folder, Map<String, String> options) throws Exception {
    Schema.Builder schema = Schema.newBuilder().options(options).option("write-only", "true");
    DataFiles.COLUMNS.forEach(
        column ->
            schema.column(
                column.name(),
                DataTypeJsonParser.parseAtomicTypeSQLString(
                    column
                        .type()
                        .replace("long", "bigint")
                        .replace("timestamptz", "timestamp(6) with local time zone"))));
    org.apache.paimon.fs.Path root = new org.apache.paimon.fs.Path(folder.toString());
    new SchemaManager(LocalFileIO.create(), root).createTable(schema.build());
    this.folder = folder;
    this.table = FileStoreTableFactory.create(LocalFileIO.create(), root);
  }

  static void append(Path folder, List<List<Path>> commits, boolean withDeletes) throws Exception {
    PaimonTables paimon =
        new PaimonTables(folder, Map.of("deletion-vectors.enabled", "" + withDeletes));
    for (List<Path> files : commits) {
      paimon.commit(files, BinaryRow.EMPTY_ROW, BinaryRow.EMPTY_ROW, withDeletes);
    }
  }

  static void keyed(Path folder, DataFiles data) throws Exception {
    PaimonTables paimon = new PaimonTables(folder, Map.of("primary-key", "id", "bucket", "1"));
    for (int i = 0; i < DataFiles.COMMITS; i++) {
      long first = Math.max(0, (long) i * DataFiles.ROWS - UPDATED);
      long end = (i + 1L) * DataFiles.ROWS;
      List<DataFiles.Column> columns =
          Stream.concat(
                  Stream.of(
                      new DataFiles.Column("_KEY_id", "long", "i"),
                      new DataFiles.Column("_SEQUENCE_NUMBER", "long", "i + " + (long) i * UPDATED),
                      new DataFiles.Column("_VALUE_KIND", "tinyint", "0")),
                  DataFiles.COLUMNS.stream())
              .toList();
      paimon.commit(
          List.of(data.file("keyed-" + i, columns, "range(" + first + ", " + end + ") r(i)")),
          key(first),
          key(end - 1),
          false);
    }
  }

  private void commit(List<Path> sources, BinaryRow minKey, BinaryRow maxKey, boolean withDeletes)
      throws Exception {
    List<DataFileMeta> files = new ArrayList<>();
    for (Path source : sources) {
      String name =
          DataFiles.link(
                  source, folder.resolve("bucket-0/data-" + UUID.randomUUID() + "-0.parquet"))
              .getFileName()
              .toString();
      long rows = Footer.of(source).orElseThrow().rows();
      files.add(
          DataFileMeta.create(
              name,
              Files.size(source),
              rows,
              minKey,
              maxKey,
              SimpleStats.EMPTY_STATS,
              SimpleStats.EMPTY_STATS,
              sequence,
              sequence + rows - 1,
              0,
              0,
              0L,
              null,
              FileSource.APPEND,
              List.of(),
              null,
              null));
      sequence += rows;
    }
    List<IndexFileMeta> vectors = new ArrayList<>();
    if (withDeletes) {
      DeletionVector vector = new BitmapDeletionVector();
      DataFiles.deleted().forEach(vector::delete);
      vectors.add(
          table
              .store()
              .newIndexFileHandler()
              .dvIndex(BinaryRow.EMPTY_ROW, 0)
              .writeSingleFile(Map.of(files.get(0).fileName(), vector)));
    }
    try (var commit = table.newBatchWriteBuilder().newCommit()) {
      commit.commit(
          List.of(
              new CommitMessageImpl(
                  BinaryRow.EMPTY_ROW,
                  0,
                  table.coreOptions().bucket(),
                  new DataIncrement(files, List.of(), List.of(), vectors, List.of()),
                  CompactIncrement.emptyIncrement())));
    }
  }

  private static BinaryRow key(long id) {
    BinaryRow key = new BinaryRow(1);
    BinaryRowWriter writer = new BinaryRowWriter(key);
    writer.writeLong(0, id);
    writer.complete();
    return key;
  }
}
