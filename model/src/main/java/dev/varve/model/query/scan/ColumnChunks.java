package dev.varve.model.query.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.api.scan.Footer;
import dev.varve.model.storage.ByteRange;
import dev.varve.model.storage.FileInput;
import dev.varve.model.storage.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * Where a Parquet file keeps each column of each row group.
 *
 * @param tail the page indexes and the footer
 */
record ColumnChunks(List<ColumnChunks.Chunk> chunks, ByteRange tail) {
  private static final int MOST_CHUNKS_CACHED = 200_000;

  private static final Cache<String, ColumnChunks> CACHE =
      Caffeine.newBuilder()
          .maximumWeight(MOST_CHUNKS_CACHED)
          .weigher((String key, ColumnChunks file) -> file.chunks.size())
          .executor(Runnable::run)
          .build();

  record Chunk(String column, long firstRow, long endRow, ByteRange bytes) {}

  static ColumnChunks of(Path file) {
    return CACHE.get(file + " " + Folders.stamp(file), unused -> read(file));
  }

  /** All that a reader of these columns touches, for the rows between two positions. */
  List<ByteRange> ranges(Set<String> columns, long first, long last) {
    return Stream.concat(
            chunks.stream()
                .filter(
                    chunk ->
                        columns.contains(chunk.column)
                            && chunk.firstRow <= last
                            && chunk.endRow > first)
                .map(Chunk::bytes),
            Stream.of(tail))
        .toList();
  }

  private static ColumnChunks read(Path file) {
    try (FileInput in = FileInput.open(file)) {
      List<Chunk> chunks = new ArrayList<>();
      long tail = Footer.start(in);
      long row = 0;
      for (RowGroup group : Footer.metadata(in, false).getRow_groups()) {
        for (ColumnChunk chunk : group.getColumns()) {
          for (ByteRange bytes : rangesOf(chunk.getMeta_data())) {
            chunks.add(
                new Chunk(
                    chunk.getMeta_data().getPath_in_schema().get(0),
                    row,
                    row + group.getNum_rows(),
                    bytes));
          }
          tail =
              chunk.getColumn_index_offset() > 0
                  ? Math.min(tail, chunk.getColumn_index_offset())
                  : tail;
          tail =
              chunk.getOffset_index_offset() > 0
                  ? Math.min(tail, chunk.getOffset_index_offset())
                  : tail;
        }
        row += group.getNum_rows();
      }
      if (chunks.stream()
          .anyMatch(chunk -> chunk.bytes.start() < 0 || chunk.bytes.end() > in.length())) {
        throw new IOException("a column lies outside the file");
      }
      return new ColumnChunks(chunks, new ByteRange(tail, in.length() - tail));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Some writers give 0 for a dictionary that is not there. */
  private static List<ByteRange> rangesOf(ColumnMetaData column) throws IOException {
    long dictionary = column.getDictionary_page_offset();
    ByteRange pages =
        new ByteRange(
            dictionary > 0
                ? Math.min(dictionary, column.getData_page_offset())
                : column.getData_page_offset(),
            column.getTotal_compressed_size());
    if (column.getBloom_filter_offset() <= 0) {
      return List.of(pages);
    }
    if (!column.isSetBloom_filter_length()) {
      throw new IOException("it does not say where a Bloom filter ends");
    }
    return List.of(
        pages, new ByteRange(column.getBloom_filter_offset(), column.getBloom_filter_length()));
  }
}
