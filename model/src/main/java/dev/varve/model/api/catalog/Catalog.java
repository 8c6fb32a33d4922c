package dev.varve.model.api.catalog;

import dev.varve.model.api.Table;
import dev.varve.model.api.table.Access;
import java.util.List;
import java.util.function.Consumer;

/** The tables behind one connection. */
public interface Catalog {
  /** A table or a namespace. */
  record Entry(TableName name, boolean isTable) {}

  /** A table as a database of catalogs lists it, with the address of its metadata. */
  record Registration(String catalogName, TableName table, String location) {}

  /** What lies directly in a namespace. */
  List<Entry> list(TableName namespace);

  /** The same, where access to a namespace's tables and to its namespaces is granted apart. */
  default List<Entry> list(TableName namespace, Consumer<String> leftOut) {
    return list(namespace);
  }

  Table open(TableName table, Access access);
}
