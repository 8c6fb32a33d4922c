package dev.varve.model.catalog.jdbc;

import dev.varve.model.api.catalog.Catalog;
import dev.varve.model.api.catalog.CatalogKind;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Link;
import dev.varve.model.catalog.pointer.PointerCatalog;
import java.util.List;

/** Connections of type sql. */
public final class JdbcKind implements CatalogKind {
  @Override
  public Connection.Type type() {
    return Connection.Type.SQL;
  }

  @Override
  public Catalog connect(Link link) {
    return new PointerCatalog(new SqlPointers(link), link);
  }

  @Override
  public List<Catalog.Registration> registrations(Link link) {
    return new SqlPointers(link).registrations();
  }
}
