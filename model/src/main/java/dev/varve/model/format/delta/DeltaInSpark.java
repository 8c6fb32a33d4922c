package dev.varve.model.format.delta;

import dev.varve.model.api.SparkSource;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.types.Sql;

record DeltaInSpark(ReadableTable table) implements SparkSource {
  @Override
  public String rows(Selector selector) {
    return "delta."
        + Sql.sparkName(table.info().folder().toString())
        + (selector instanceof Selector.Head
            ? ""
            : " VERSION AS OF " + Selectors.find(table.history(), selector).orElseThrow().id());
  }

  @Override
  public String history() {
    return "DESCRIBE HISTORY " + rows(Selector.LATEST);
  }
}
