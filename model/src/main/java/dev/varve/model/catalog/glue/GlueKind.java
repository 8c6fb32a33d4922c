package dev.varve.model.catalog.glue;

import dev.varve.model.api.catalog.Catalog;
import dev.varve.model.api.catalog.CatalogKind;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Link;
import dev.varve.model.catalog.pointer.PointerCatalog;

/** Connections of type glue. */
public final class GlueKind implements CatalogKind {
  @Override
  public Connection.Type type() {
    return Connection.Type.GLUE;
  }

  @Override
  public Catalog connect(Link link) {
    return new PointerCatalog(new GluePointers(link), link);
  }
}
