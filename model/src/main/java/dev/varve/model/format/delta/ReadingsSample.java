package dev.varve.model.format.delta;

import dev.varve.model.format.SampleData;
import dev.varve.model.format.delta.metadata.DeltaLog;
import dev.varve.model.format.delta.metadata.KernelFiles;
import dev.varve.model.format.delta.write.NewKernelFiles;
import dev.varve.model.storage.NewFiles;
import io.delta.kernel.DataWriteContext;
import io.delta.kernel.Operation;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.defaults.internal.data.vector.DefaultGenericVector;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.utils.CloseableIterable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Nine nights of sensor readings. The eighth load ran twice, and a good one followed it. */
final class ReadingsSample {
  private static final int DAYS = 9;
  private static final int DOUBLED_DAY = 8;
  private static final int SENSORS = 12;
  private static final String JOB = "nightly-readings";
  private static final StructType SCHEMA =
      new StructType()
          .add("reading_id", LongType.LONG)
          .add("sensor", StringType.STRING)
          .add("taken_at", TimestampType.TIMESTAMP)
          .add("celsius", DoubleType.DOUBLE);

  private final DeltaLog log;
  private final Engine engine;
  private final SampleData data;

  ReadingsSample(DeltaLog log, Instant now) {
    this.log = log;
    this.engine = DefaultEngine.create(new NewKernelFiles(new NewFiles(log.relocation())));
    this.data = new SampleData(now, DAYS);
  }

  void write() throws IOException {
    load(
        TableManager.buildCreateTableTransaction(KernelFiles.ROOT, SCHEMA, JOB).build(engine),
        1,
        data.loadTime(1));
    for (int day = 2; day <= DAYS; day++) {
      load(next(), day, data.loadTime(day));
      if (day == DOUBLED_DAY) {
        load(next(), day, data.loadTime(day).plus(Duration.ofMinutes(12)));
      }
    }
  }

  private Transaction next() {
    return TableManager.loadSnapshot(KernelFiles.ROOT)
        .build(engine)
        .buildUpdateTableTransaction(JOB, Operation.WRITE)
        .build(engine);
  }

  private void load(Transaction transaction, int day, Instant time) throws IOException {
    Row state = transaction.getTransactionState(engine);
    DataWriteContext context = Transaction.getWriteContext(engine, state, Map.of());
    FilteredColumnarBatch batch = new FilteredColumnarBatch(readings(day), Optional.empty());
    List<Row> adds =
        Transaction.generateAppendActions(
                engine,
                state,
                engine
                    .getParquetHandler()
                    .writeParquetFiles(
                        context.getTargetDirectory(),
                        Utils.singletonCloseableIterator(batch),
                        context.getStatisticsColumns()),
                context)
            .toInMemoryList();
    backdate(
        log.commitFile(
            transaction
                .commit(
                    engine,
                    CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(adds.iterator())))
                .getVersion()),
        time);
  }

  private ColumnarBatch readings(int day) {
    SplittableRandom random = new SplittableRandom(day);
    List<IntFunction<Object>> values =
        List.of(
            i -> day * 1000L + i,
            i -> "cold-room-" + (1 + i % SENSORS),
            i ->
                ChronoUnit.MICROS.between(
                    Instant.EPOCH, data.loadTime(day - 1).plus(Duration.ofHours(i / SENSORS))),
            i -> (20 + random.nextInt(40)) / 10.0);
    int rows = 24 * SENSORS;
    return new DefaultColumnarBatch(
        rows,
        SCHEMA,
        IntStream.range(0, values.size())
            .mapToObj(
                column ->
                    DefaultGenericVector.fromArray(
                        SCHEMA.at(column).getDataType(),
                        IntStream.range(0, rows).mapToObj(values.get(column)).toArray()))
            .toArray(ColumnVector[]::new));
  }

  /** Kernel dates a commit by the system clock. */
  private static void backdate(Path commit, Instant time) throws IOException {
    Files.writeString(
        commit,
        Files.readString(commit)
            .replaceFirst("\"timestamp\":\\d+", "\"timestamp\":" + time.toEpochMilli()));
    Files.setLastModifiedTime(commit, FileTime.from(time));
  }
}
