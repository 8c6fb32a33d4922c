package dev.varve.model.catalog;

import dev.varve.model.VarveException;
import dev.varve.model.api.catalog.Catalog;
import dev.varve.model.api.catalog.CatalogKind;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Link;
import dev.varve.model.api.catalog.Machine;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.api.catalog.TableName;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.Locations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A SQLite catalog in a folder above a table, whose pointer leads into that very table. A copied
 * catalog still points at the original, and so is not one.
 *
 * @param isSaved whether the connection exists already, or is a proposal
 */
public record NearbyCatalog(Path file, Connection connection, boolean isSaved, TableName table) {
  private static final Logger LOG = LoggerFactory.getLogger(NearbyCatalog.class);
  private static final int MOST_LEVELS_UP = 4;
  private static final int MOST_FILES_TRIED = 10;

  public String address() {
    return connection.addressOf(table);
  }

  static Optional<NearbyCatalog> of(
      Path folder, Machine machine, Supplier<List<Connection>> saved) {
    if (!Files.isDirectory(folder.resolve("metadata"))) {
      return Optional.empty();
    }
    return Stream.iterate(folder.getParent(), Objects::nonNull, Path::getParent)
        .limit(MOST_LEVELS_UP)
        .filter(Files::isReadable)
        .flatMap(
            above ->
                Folders.names(above, name -> name.matches("(?i).*\\.(db|sqlite3?)")).stream()
                    .map(above::resolve))
        .filter(Files::isRegularFile)
        .limit(MOST_FILES_TRIED)
        .flatMap(file -> in(file, Locations.real(folder), machine, saved).stream())
        .findFirst();
  }

  private static Optional<NearbyCatalog> in(
      Path file, Path folder, Machine machine, Supplier<List<Connection>> saved) {
    try {
      Link link =
          new Link(
              describe("nearby", Map.of(Setting.URI, file.toString(), Setting.TIMEOUT, "1")),
              machine,
              Map.of());
      return CatalogKind.of(Connection.Type.SQL).registrations(link).stream()
          .filter(found -> leadsInto(found.location(), folder, link))
          .findFirst()
          .map(found -> offer(file, found, saved.get()));
    } catch (VarveException e) {
      LOG.debug("{} is no catalog", file, e);
      return Optional.empty();
    }
  }

  private static boolean leadsInto(String location, Path folder, Link link) {
    return !Locations.isObject(location)
        && (Locations.isLocation(location) || Locations.isRelative(location))
        && Locations.real(link.pathOf(location)).startsWith(folder);
  }

  private static NearbyCatalog offer(
      Path file, Catalog.Registration found, List<Connection> saved) {
    String catalog = found.catalogName();
    String name =
        Stream.iterate(
                Connection.NAME.matcher(catalog).matches() ? catalog : "local",
                taken -> taken + "_")
            .filter(free -> saved.stream().noneMatch(other -> other.name().equals(free)))
            .findFirst()
            .orElseThrow();
    Connection proposed =
        describe(name, Map.of(Setting.URI, file.toString(), Setting.CATALOG_NAME, catalog));
    Optional<Connection> known =
        saved.stream()
            .filter(
                other ->
                    other.target().equals(proposed.target())
                        && other
                            .settings()
                            .getOrDefault(Setting.CATALOG_NAME, catalog)
                            .equals(catalog))
            .findFirst();
    return new NearbyCatalog(file, known.orElse(proposed), known.isPresent(), found.table());
  }

  private static Connection describe(String name, Map<Setting, String> settings) {
    return new NewConnection(name, Connection.Type.SQL, false, settings, Map.of()).connection();
  }
}
