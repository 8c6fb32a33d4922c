package dev.varve.model.api.catalog;

import java.util.List;
import java.util.ServiceLoader;

/** One kind of catalog. Kinds are found with {@link ServiceLoader}. */
public interface CatalogKind {
  static CatalogKind of(Connection.Type type) {
    return ServiceLoader.load(CatalogKind.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(kind -> kind.type() == type)
        .findFirst()
        .orElseThrow();
  }

  Connection.Type type();

  /** Makes no request. */
  Catalog connect(Link link);

  /** The tables of every catalog behind the link, where one place can hold several. */
  default List<Catalog.Registration> registrations(Link link) {
    return List.of();
  }
}
