package dev.varve.model.catalog;

import dev.varve.model.table.Access;
import dev.varve.model.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The tables behind one connection. */
public interface Catalog {
  /** A table or a namespace. */
  record Entry(TableName name, boolean isTable) {}

  /** A table as a database of catalogs lists it, with the address of its metadata. */
  record Registration(String catalogName, TableName table, String location) {}

  /** Found with {@link ServiceLoader}, since a catalog's protocol belongs to a format. */
  interface Factory {
    static Stream<Factory> all() {
      return ServiceLoader.load(Factory.class).stream().map(ServiceLoader.Provider::get);
    }

    Optional<Catalog> connect(Link link);

    /** The tables of every catalog in the database of a SQL connection. */
    List<Registration> registrations(Link database);
  }

  /** What lies directly in a namespace. */
  List<Entry> list(TableName namespace);

  /** The same, where access to a namespace's tables and to its namespaces is granted apart. */
  default List<Entry> list(TableName namespace, Consumer<String> leftOut) {
    return list(namespace);
  }

  Table open(TableName table, Access access);
}
