package dev.varve.views.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.VarveException;
import dev.varve.model.api.catalog.Catalog;
import dev.varve.model.api.catalog.Connection;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Signal;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A connection, a namespace or a table in the sidebar. What is inside is fetched when it is opened.
 */
public final class CatalogItem {
  private final Connection connection;
  private final Catalog.Entry entry;
  private final Context context;
  private final Job listing;
  private final Signal changed = new Signal();
  private @Nullable List<CatalogItem> children;
  private @Nullable VarveException failure;

  CatalogItem(Connection connection, Catalog.Entry entry, Context context) {
    this.connection = connection;
    this.entry = entry;
    this.context = context;
    this.listing = context.newJob();
  }

  public Connection connection() {
    return connection;
  }

  public boolean isConnection() {
    return entry.name().levels().isEmpty();
  }

  public boolean isTable() {
    return entry.isTable();
  }

  public String label() {
    return isConnection() ? connection.name() : entry.name().last();
  }

  public String address() {
    return connection.addressOf(entry.name());
  }

  public Signal changed() {
    return changed;
  }

  public List<CatalogItem> children() {
    return requireNonNullElse(children, List.of());
  }

  /** What to show in place of the children, where there are none. */
  public String status() {
    return failure != null
        ? failure.problem() + "\n" + failure.remedy()
        : Texts.of(children == null ? "common.loading" : "catalog.empty");
  }

  /** After a failure, opening it again tries again. */
  public void expand() {
    if (children == null && !listing.isRunning()) {
      refresh();
    }
  }

  public void refresh() {
    show(null, null);
    List<String> leftOut = new CopyOnWriteArrayList<>();
    listing.start(
        progress -> context.catalogs().list(connection, entry.name(), leftOut::add),
        entries -> {
          show(
              entries.stream().map(inner -> new CatalogItem(connection, inner, context)).toList(),
              null);
          leftOut.forEach(context::tell);
        },
        cause -> show(null, cause));
  }

  private void show(@Nullable List<CatalogItem> found, @Nullable VarveException cause) {
    children = found;
    failure = cause;
    changed.fire();
  }
}
