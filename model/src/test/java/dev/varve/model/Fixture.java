package dev.varve.model;

import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A real table with the columns id and name, written and read by its format's own library. */
public interface Fixture {
  enum Format {
    ICEBERG(IcebergFixture::create),
    PAIMON(PaimonFixture::create),
    DELTA(DeltaFixture::create);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Path, Fixture> factory;

    Format(Function<Path, Fixture> factory) {
      this.factory = factory;
    }

    public Fixture create(Path folder) {
      return factory.apply(folder);
    }
  }

  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  Path folder();

  /** Where the file that commits goes. */
  Path commitFolder();

  long head();

  long append(List<?>... rows);

  long overwrite(List<?>... rows);

  /** A text column. Not every format makes a snapshot for it. */
  void addColumn(String name);

  /** In a format that has branches. */
  default long appendTo(String branch, List<? extends List<?>> rows) {
    throw new UnsupportedOperationException();
  }

  /** In a format that has field ids; likewise dropping. */
  default void renameColumn(String name, String newName) {
    throw new UnsupportedOperationException();
  }

  default void dropColumn(String name) {
    throw new UnsupportedOperationException();
  }

  /** In the cheapest way that the table has, which may be to write the rest again. */
  default void delete(int id, List<?>... rest) throws IOException {
    overwrite(rest);
  }

  /** Rewrites files, and changes no row. */
  void compact(List<?>... allRows) throws IOException;

  /** Deletes what the last {@code kept} snapshots do not need, as the format's maintenance does. */
  void expireAllBut(int kept);

  /** As if the writer's clock had said so. */
  void dateHead(Instant time) throws IOException;

  /** The head as the library reads it, one "1|a" a row. */
  List<String> libraryLines() throws IOException;

  default Table open() {
    return Tables.open(folder());
  }
}
