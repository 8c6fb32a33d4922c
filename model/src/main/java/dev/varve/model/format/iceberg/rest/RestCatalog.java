package dev.varve.model.format.iceberg.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.model.VarveException;
import dev.varve.model.catalog.Catalog;
import dev.varve.model.catalog.Link;
import dev.varve.model.catalog.Setting;
import dev.varve.model.catalog.TableName;
import dev.varve.model.remote.RemoteException;
import dev.varve.model.remote.Server;
import dev.varve.model.table.Access;
import dev.varve.model.table.Table;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A catalog behind the REST protocol. */
public final class RestCatalog implements Catalog {
  private final Link link;
  private final RestClient client;

  public RestCatalog(Link link) {
    this.link = link;
    this.client = new RestClient(link);
  }

  @Override
  public List<Entry> list(TableName namespace) {
    if (namespace.levels().isEmpty()) {
      return namespaces("namespaces?", namespace).toList();
    }
    List<Entry> tables =
        client
            .getAll(
                "namespaces/" + client.encode(namespace) + "/tables?",
                "identifiers",
                "the namespace " + namespace)
            .stream()
            .map(table -> new Entry(namespace.child(table.path("name").asText()), true))
            .toList();
    try {
      return Stream.concat(
              namespaces("namespaces?parent=" + client.encode(namespace) + "&", namespace),
              tables.stream())
          .toList();
    } catch (RemoteException e) {
      // Catalogs with one level of namespaces reject the question.
      if (Set.of(400, Server.NOT_FOUND, 406).contains(e.status())) {
        return tables;
      }
      throw e;
    }
  }

  @Override
  public Table open(TableName table, Access access) {
    if (table.levels().size() < 2) {
      throw new VarveException(
          table + " has no namespace.", "Write " + link.connection().name() + ":namespace.table.");
    }
    return new RestEntry(client, table, link).open(access, link.find(Setting.WAREHOUSE));
  }

  private Stream<Entry> namespaces(String query, TableName parent) {
    return client.getAll(query, "namespaces", "its namespaces").stream()
        .map(levels -> new TableName(levels.valueStream().map(JsonNode::asText).toList()))
        .filter(name -> !name.levels().isEmpty() && name.parent().equals(parent))
        .map(name -> new Entry(name, false));
  }
}
