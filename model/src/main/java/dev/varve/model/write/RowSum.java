package dev.varve.model.write;

import dev.varve.model.Progress;
import dev.varve.model.compare.Digest;
import dev.varve.model.table.Scans;
import dev.varve.model.table.Schema;
import dev.varve.model.table.Split;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.LongSummaryStatistics;

/** The same for the same rows in any order. */
public record RowSum(long rows, long sum) {
  public static RowSum of(Schema schema, List<? extends Split> splits, Progress progress) {
    Digest digest = Digest.ofWhole(schema);
    LongSummaryStatistics digests = new LongSummaryStatistics();
    Scans.open(splits, schema.columns(), 0, progress)
        .drain(row -> digests.accept(ByteBuffer.wrap(digest.of(row, false)).getLong()));
    return new RowSum(digests.getCount(), digests.getSum());
  }
}
