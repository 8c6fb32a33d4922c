package dev.varve.model.catalog;

import dev.varve.model.table.Access;
import dev.varve.model.table.Table;
import java.util.List;
import java.util.Optional;

/** The tables behind one connection. */
public interface Catalog {
  /** A table or a namespace. */
  record Entry(TableName name, boolean isTable) {}

  /** Found with {@link java.util.ServiceLoader}, since a catalog's protocol belongs to a format. */
  interface Factory {
    Optional<Catalog> connect(Link link);
  }

  /** What lies directly in a namespace. */
  List<Entry> list(TableName namespace);

  Table open(TableName table, Access access);
}
