package dev.varve.model.format.iceberg;

import dev.varve.model.api.SparkSource;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.types.Sql;

record IcebergInSpark(ReadableTable table) implements SparkSource {
  @Override
  public String rows(Selector selector) {
    String name = Sql.sparkTable(table.info().name());
    if (selector instanceof Selector.Head head) {
      return head.branch().equals(Ref.MAIN)
          ? name
          : name + " VERSION AS OF " + Sql.sparkString(head.branch());
    }
    return name + " VERSION AS OF " + Selectors.find(table.history(), selector).orElseThrow().id();
  }

  @Override
  public String history() {
    return "SELECT * FROM " + Sql.sparkTable(table.info().name()) + ".snapshots";
  }
}
