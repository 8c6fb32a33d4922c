package dev.varve.model.sql;

import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.rows.StoredRows;
import dev.varve.model.table.Table;
import dev.varve.model.write.WriteRequest;
import java.util.List;

/** What running a statement led to. A write is only asked for here, and is previewed next. */
public sealed interface Outcome {
  /**
   * @param notes which state of each table was read, where that is not the latest
   */
  record Result(StoredRows rows, List<String> notes) implements Outcome, AutoCloseable {
    @Override
    public void close() {
      rows.close();
    }
  }

  record Changed(SqlSettings settings) implements Outcome {}

  record Write(Table table, WriteRequest request) implements Outcome {}

  record Rollback(Table table, RollbackRequest request) implements Outcome {}
}
