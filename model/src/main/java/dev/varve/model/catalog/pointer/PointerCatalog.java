package dev.varve.model.catalog.pointer;

import dev.varve.model.api.Table;
import dev.varve.model.api.catalog.Catalog;
import dev.varve.model.api.catalog.Link;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.api.catalog.TableName;
import dev.varve.model.api.table.Access;
import dev.varve.model.format.iceberg.IcebergFormat;
import java.util.List;

/** Iceberg tables behind pointers. */
public record PointerCatalog(Pointers pointers, Link link) implements Catalog {
  @Override
  public List<Entry> list(TableName namespace) {
    return pointers.list(namespace);
  }

  @Override
  public Table open(TableName table, Access access) {
    return IcebergFormat.open(
        new PointerEntry(pointers, table, link), access, link.find(Setting.WAREHOUSE));
  }
}
