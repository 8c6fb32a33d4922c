package dev.varve.model.format.paimon;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.commit.FileChecks;
import dev.varve.model.table.Version;
import dev.varve.model.write.RowSum;
import java.util.List;
import java.util.Map;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;

/** Writes a version's rows again, as an overwrite of the whole branch. */
record RewrittenBranch(PaimonFolder folder, String branch, TableSchema schema, Version source) {
  void overwrite(FileStoreTable table) throws Exception {
    FileChecks.requirePresent(source);
    try (BucketWriter writer = new BucketWriter(table, true)) {
      for (PaimonSplit split : ((PaimonContents) source.contents()).planned()) {
        try (RecordReaderIterator<InternalRow> rows =
            new RecordReaderIterator<>(table.newRead().createReader(split.original()))) {
          while (rows.hasNext()) {
            writer.writeAgain(rows.next(), split.original().bucket());
          }
        }
      }
      writer.commit(List.of(), commit -> commit.withOverwrite(Map.of()));
    }
  }

  /** A merge engine or a default can turn a row that is written again into another. */
  void requireSameRows(Snapshot draft) {
    if (!RowSum.of(source.schema(), source.splits(), new Progress())
        .equals(
            RowSum.of(
                source.schema(),
                new PaimonContents(folder, branch, draft, schema).splits(),
                new Progress()))) {
      throw new VarveException(
          "Written again, the target's rows would not read the same under this table's options.",
          "Nothing was written. Make a new branch from a tag on that snapshot instead.");
    }
  }
}
