package dev.varve.model.catalog.folder;

import dev.varve.model.api.catalog.Catalog;
import dev.varve.model.api.catalog.CatalogKind;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Link;

/** Connections of type folder. */
public final class FolderKind implements CatalogKind {
  @Override
  public Connection.Type type() {
    return Connection.Type.FOLDER;
  }

  @Override
  public Catalog connect(Link link) {
    return new FolderCatalog(link);
  }
}
