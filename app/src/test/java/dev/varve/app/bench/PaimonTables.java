package dev.varve.app.bench;

import java.nio.file.Files;
import java.nio.file.Path;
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

  static void append(Path folder, List<Path> commits, boolean withDeletes) throws Exception {
    PaimonTables paimon =
        new PaimonTables(folder, Map.of("deletion-vectors.enabled", "" + withDeletes));
    for (int i = 0; i < commits.size(); i++) {
      paimon.commit(
          commits.get(i), i, DataFiles.ROWS, BinaryRow.EMPTY_ROW, BinaryRow.EMPTY_ROW, withDeletes);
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
          data.file("keyed-" + i, columns, "range(" + first + ", " + end + ") r(i)"),
          i,
          end - first,
          key(first),
          key(end - 1),
          false);
    }
  }

  private void commit(
      Path source, int number, long rows, BinaryRow minKey, BinaryRow maxKey, boolean withDeletes)
      throws Exception {
    String name =
        DataFiles.link(source, folder.resolve("bucket-0/data-" + UUID.randomUUID() + "-0.parquet"))
            .getFileName()
            .toString();
    long sequence = (long) number * (DataFiles.ROWS + UPDATED);
    DataFileMeta file =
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
            null);
    DeletionVector vector = new BitmapDeletionVector();
    DataFiles.deleted().forEach(vector::delete);
    List<IndexFileMeta> vectors =
        withDeletes
            ? List.of(
                table
                    .store()
                    .newIndexFileHandler()
                    .dvIndex(BinaryRow.EMPTY_ROW, 0)
                    .writeSingleFile(Map.of(name, vector)))
            : List.of();
    try (var commit = table.newBatchWriteBuilder().newCommit()) {
      commit.commit(
          List.of(
              new CommitMessageImpl(
                  BinaryRow.EMPTY_ROW,
                  0,
                  table.coreOptions().bucket(),
                  new DataIncrement(List.of(file), List.of(), List.of(), vectors, List.of()),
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
