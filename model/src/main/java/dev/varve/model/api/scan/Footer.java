package dev.varve.model.api.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.storage.Folders;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file's columns and size, without its row groups.
 *
 * @param notes the keys that its writer left
 */
public record Footer(
    long rows, long bytes, List<Footer.Column> columns, Map<String, String> notes) {
  private static final int TAIL_BYTES = 8;
  private static final int MOST_COLUMNS_CACHED = 200_000;
  private static final int LONGEST_NOTE = 64;
  private static final Cache<String, Footer> CACHE =
      Caffeine.newBuilder()
          .maximumWeight(MOST_COLUMNS_CACHED)
          .weigher((String key, Footer footer) -> footer.columns.size())
          .executor(Runnable::run)
          .build();

  /** A column, or a field inside one. */
  public record Column(SchemaElement element, List<Column> children) {
    public String name() {
      return element.getName();
    }

    public boolean hasId(int id) {
      return element.isSetField_id() && element.getField_id() == id;
    }
  }

  /** Empty for a file that cannot be read so. The format's own reader then says why. */
  public static Optional<Footer> of(Path file) {
    return Optional.ofNullable(CACHE.get(file + " " + Folders.stamp(file), key -> read(file)));
  }

  public boolean hasIds() {
    return columns.stream().allMatch(column -> column.element().isSetField_id());
  }

  public Optional<Column> byId(int id) {
    return columns.stream().filter(column -> column.hasId(id)).findFirst();
  }

  public Optional<Column> byName(String name) {
    return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
  }

  private static @Nullable Footer read(Path file) {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] tail = new byte[TAIL_BYTES];
      in.seek(in.length() - TAIL_BYTES);
      in.readFully(tail);
      if (!new String(tail, 4, 4, UTF_8).equals("PAR1")) {
        return null;
      }
      in.seek(
          in.length() - TAIL_BYTES - ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt());
      FileMetaData metadata =
          Util.readFileMetaData(
              new BufferedInputStream(new FileInputStream(in.getFD()), 1 << 16), true);
      List<Column> columns = tree(metadata.getSchemaIterator()).children();
      Map<String, String> notes = new HashMap<>();
      requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())
          .forEach(
              note ->
                  notes.put(
                      note.getKey(),
                      note.isSetValue() && note.getValue().length() <= LONGEST_NOTE
                          ? note.getValue()
                          : ""));
      // DuckDB ignores case, and has columns of its own by these names.
      Set<String> names = new HashSet<>(Set.of("", "file_row_number", "file_index"));
      return columns.stream().allMatch(column -> names.add(column.name().toLowerCase(Locale.ROOT)))
          ? new Footer(metadata.getNum_rows(), in.length(), columns, notes)
          : null;
    } catch (IOException | RuntimeException unreadable) {
      return null;
    }
  }

  private static Column tree(Iterator<SchemaElement> elements) {
    SchemaElement element = elements.next();
    List<Column> children = new ArrayList<>();
    while (children.size() < element.getNum_children()) {
      children.add(tree(elements));
    }
    return new Column(element, children);
  }
}
