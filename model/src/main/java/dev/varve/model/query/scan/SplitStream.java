package dev.varve.model.query.scan;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.arrow.ArrowTypes;
import dev.varve.model.query.arrow.BatchStream;
import dev.varve.model.query.arrow.VectorWriter;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * The batches of splits that only their format's reader gives, in order, each row followed by its
 * split (s) and its position (p). The next few splits are read ahead, one a core.
 */
final class SplitStream extends BatchStream {
  private static final int READERS = Math.min(4, Runtime.getRuntime().availableProcessors());
  private static final long MOST_BYTES_AHEAD = 32L << 20;

  private final List<Field> given;
  private final List<Field> read;
  private final Iterator<Integer> waiting;
  private final List<? extends Split> splits;
  private final Progress progress;
  private final Deque<Reader> readers = new ArrayDeque<>();

  /**
   * @param named the columns that are read, under the names that the stream gives them
   */
  SplitStream(
      List<Field> named,
      List<Field> read,
      List<Integer> indexes,
      List<? extends Split> splits,
      Progress progress) {
    super(withRowId(named));
    this.given = withRowId(named);
    this.read = read;
    this.waiting = indexes.iterator();
    this.splits = splits;
    this.progress = progress;
  }

  private static List<Field> withRowId(List<Field> columns) {
    return Stream.concat(
            columns.stream(),
            Stream.of(
                Field.of(-1, "s", DataType.Simple.INT), Field.of(-1, "p", DataType.Simple.LONG)))
        .toList();
  }

  @Override
  protected boolean fill(VectorSchemaRoot batch) {
    while (true) {
      while (readers.size() < READERS && waiting.hasNext()) {
        readers.add(new Reader(waiting.next()).start());
      }
      if (readers.isEmpty()) {
        return false;
      }
      try (ArrowRecordBatch next = readers.element().take()) {
        if (next != null) {
          new VectorLoader(batch).load(next);
          return true;
        }
      }
      readers.remove();
    }
  }

  @Override
  protected synchronized void closeReadSource() {
    readers.forEach(Reader::stop);
    readers.clear();
  }

  private final class Reader {
    private final int split;
    private final Deque<ArrowRecordBatch> ready = new ArrayDeque<>();
    private long bytes;
    private boolean ended;
    private volatile boolean stopped;
    private @Nullable RuntimeException failure;

    Reader(int split) {
      this.split = split;
    }

    Reader start() {
      Thread thread = new Thread(this::run, "split reader");
      thread.setDaemon(true);
      thread.start();
      return this;
    }

    /** Null after the last. */
    synchronized @Nullable ArrowRecordBatch take() {
      awaitUntil(() -> ended || !ready.isEmpty());
      if (ready.isEmpty() && failure != null) {
        throw failure;
      }
      ArrowRecordBatch next = ready.poll();
      bytes -= next == null ? 0 : next.computeBodyLength();
      notifyAll();
      return next;
    }

    /** Returns once its files are closed and its memory is free. */
    synchronized void stop() {
      stopped = true;
      notifyAll();
      awaitUntil(() -> ended);
      ready.forEach(ArrowRecordBatch::close);
    }

    private void run() {
      RuntimeException failed = null;
      long position = 0;
      try (VectorSchemaRoot batch =
              VectorSchemaRoot.create(ArrowTypes.schema(given), ArrowTypes.MEMORY);
          RowCursor rows = Scans.open(List.of(splits.get(split)), read, 0, progress)) {
        while (!stopped && VectorWriter.fillNumbered(batch, rows, split, position)) {
          position += batch.getRowCount();
          put(new VectorUnloader(batch).getRecordBatch());
        }
      } catch (RuntimeException e) {
        failed = e;
      } catch (Error e) {
        failed = VarveException.from(e);
      }
      synchronized (this) {
        failure = failed;
        ended = true;
        notifyAll();
      }
    }

    private synchronized void put(ArrowRecordBatch batch) {
      ready.add(batch);
      bytes += batch.computeBodyLength();
      notifyAll();
      awaitUntil(() -> stopped || bytes < MOST_BYTES_AHEAD);
    }

    /** The other side always gets there, so an interrupt is kept for later. */
    private synchronized void awaitUntil(BooleanSupplier done) {
      boolean interrupted = false;
      while (!done.getAsBoolean()) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
