package dev.varve.model.api.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Interner;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.FileInput;
import dev.varve.model.storage.Folders;
import java.io.ByteArrayInputStream;
import java.io.IOException;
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
  private static final int MOST_CACHED = 50_000;
  private static final int LONGEST_NOTE = 64;
  private static final Cache<String, Footer> CACHE =
      Caffeine.newBuilder().maximumSize(MOST_CACHED).executor(Runnable::run).build();

  /** Most files of a table have the same columns. */
  private static final Interner<List<Column>> SCHEMAS = Interner.newWeakInterner();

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
    String key = file + " " + Folders.stamp(file);
    Optional<Footer> footer =
        Optional.ofNullable(CACHE.getIfPresent(key)).or(() -> Optional.ofNullable(read(file)));
    footer.ifPresent(found -> CACHE.put(key, found));
    return footer;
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

  /** Where the footer begins. */
  public static long start(FileInput in) throws IOException {
    ByteBuffer tail =
        ByteBuffer.wrap(in.readAt(in.length() - TAIL_BYTES, TAIL_BYTES))
            .order(ByteOrder.LITTLE_ENDIAN);
    if (!new String(tail.array(), 4, 4, UTF_8).equals("PAR1")) {
      throw new IOException("it does not end as plain Parquet does");
    }
    return in.length() - TAIL_BYTES - tail.getInt();
  }

  public static FileMetaData metadata(FileInput in, boolean skipRowGroups) throws IOException {
    long start = start(in);
    return Util.readFileMetaData(
        new ByteArrayInputStream(in.readAt(start, (int) (in.length() - start))), skipRowGroups);
  }

  private static @Nullable Footer read(Path file) {
    try (FileInput in = FileInput.open(file)) {
      FileMetaData metadata = metadata(in, true);
      List<Column> columns = SCHEMAS.intern(tree(metadata.getSchemaIterator()).children());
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
      RemoteException.rethrowIfBehind(unreadable);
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
