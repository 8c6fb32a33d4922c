package dev.varve.model.format.paimon;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.rollback.FileChecks;
import dev.varve.model.table.DataType;
import dev.varve.model.table.RowCursor;
import dev.varve.model.table.Scans;
import dev.varve.model.table.StateToken;
import dev.varve.model.table.Version;
import dev.varve.model.values.ValueText;
import java.math.BigInteger;
import java.util.List;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Writes a version's rows again, as an overwrite of the whole branch. */
record Rewrite(PaimonFolder folder, String branch, TableSchema schema, Version source) {
  void overwrite(FileStoreTable table) throws Exception {
    FileChecks.requirePresent(source);
    BatchWriteBuilder builder = table.newBatchWriteBuilder().withOverwrite();
    try (IOManager spill = IOManager.create(System.getProperty("java.io.tmpdir"));
        BatchTableWrite write = builder.newWrite().withIOManager(spill);
        BatchTableCommit commit = builder.newCommit()) {
      for (PaimonSplit split : ((PaimonContents) source.contents()).planned()) {
        try (RecordReaderIterator<InternalRow> rows =
            new RecordReaderIterator<>(table.newRead().createReader(split.original()))) {
          while (rows.hasNext()) {
            InternalRow row = rows.next();
            row.setRowKind(RowKind.INSERT);
            if (table.bucketMode() == BucketMode.HASH_DYNAMIC
                || table.bucketMode() == BucketMode.KEY_DYNAMIC) {
              write.write(row, split.original().bucket());
            } else {
              write.write(row);
            }
          }
        }
      }
      commit.commit(write.prepareCommit());
    }
  }

  /** A merge engine or a default can turn a row that is written again into another. */
  void requireSameRows(Snapshot draft) {
    if (!checksum(source)
        .equals(
            checksum(
                new Version(
                    null, source.schema(), new PaimonContents(folder, branch, draft, schema))))) {
      throw new VarveException(
          "Written again, the target's rows would not read the same under this table's options.",
          "Nothing was written. Make a new branch from a tag on that snapshot instead.");
    }
  }

  /** The same for the same rows in any order. */
  private static BigInteger checksum(Version version) {
    DataType rowType = new DataType.Struct(version.schema().columns());
    BigInteger sum = BigInteger.ZERO;
    try (RowCursor rows =
        Scans.open(version.splits(), version.schema().columns(), 0, new Progress())) {
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        sum =
            sum.add(new BigInteger(StateToken.of(ValueText.plain(rowType, row), new byte[0]), 16));
      }
    }
    return sum;
  }
}
