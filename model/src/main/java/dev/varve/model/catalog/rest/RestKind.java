package dev.varve.model.catalog.rest;

import dev.varve.model.api.catalog.Catalog;
import dev.varve.model.api.catalog.CatalogKind;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Link;

/** Connections of type rest. */
public final class RestKind implements CatalogKind {
  @Override
  public Connection.Type type() {
    return Connection.Type.REST;
  }

  @Override
  public Catalog connect(Link link) {
    return new RestCatalog(link);
  }
}
