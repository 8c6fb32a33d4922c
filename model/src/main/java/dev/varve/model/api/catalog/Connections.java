package dev.varve.model.api.catalog;

import dev.varve.model.api.Table;
import dev.varve.model.types.Field;
import java.util.List;

/** The saved connections, as SQL sees them. */
public interface Connections {
  /** Contacts none of them. */
  List<String> names();

  /** The table as it is now. */
  Table open(String connection, TableName table);

  /** What lies directly in a namespace, or did a moment ago. Empty if it cannot be listed. */
  List<Catalog.Entry> list(String connection, TableName namespace);

  /** The columns that a table has, or had a moment ago. Empty if it cannot be opened. */
  List<Field> columns(String connection, TableName table);

  static Connections none() {
    return new Connections() {
      @Override
      public List<String> names() {
        return List.of();
      }

      @Override
      public Table open(String connection, TableName table) {
        throw new IllegalArgumentException("There is no connection " + connection);
      }

      @Override
      public List<Catalog.Entry> list(String connection, TableName namespace) {
        return List.of();
      }

      @Override
      public List<Field> columns(String connection, TableName table) {
        return List.of();
      }
    };
  }
}
