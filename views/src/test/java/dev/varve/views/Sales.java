package dev.varve.views;

import static dev.varve.model.Fixture.row;

import dev.varve.model.format.iceberg.IcebergFixture;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.iceberg.types.Types;

/**
 * A table whose columns are worth a profile: 60 orders, and then 40 more with a region of their
 * own.
 */
public final class Sales {
  private Sales() {}

  public static IcebergFixture create(Path folder) {
    IcebergFixture table = IcebergFixture.create(folder);
    table.renameColumn("name", "region");
    table.table().updateSchema().addColumn("amount", Types.LongType.get()).commit();
    table.appendTo(
        "main",
        IntStream.range(0, 60)
            .mapToObj(
                i -> row(1000 + i, i % 6 == 5 ? null : i % 2 == 0 ? "North" : "South", 1000L * i))
            .toList());
    table.appendTo(
        "main", IntStream.range(60, 100).mapToObj(i -> row(1000 + i, "East", 1L)).toList());
    return table;
  }
}
