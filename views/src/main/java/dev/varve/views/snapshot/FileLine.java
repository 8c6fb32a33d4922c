package dev.varve.views.snapshot;

import dev.varve.model.Words;
import dev.varve.model.api.table.TableFile;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.Set;

/**
 * A line in the list of a snapshot's files, or of its partitions.
 *
 * @param records negative if unknown
 * @param missing how many of its files are gone from storage
 */
public record FileLine(
    String name, String content, String partition, long records, long bytes, long missing) {
  static FileLine of(TableFile file, boolean missing) {
    return new FileLine(
        file.path(),
        missing ? Texts.of("snapshot.missing") : file.content() + ", " + file.format(),
        file.partition(),
        file.records(),
        file.bytes(),
        missing ? 1 : 0);
  }

  static FileLine ofPartition(String name, List<TableFile> files, Set<TableFile> gone) {
    long missing = files.stream().filter(gone::contains).count();
    List<TableFile> data = files.stream().filter(TableFile::holdsData).toList();
    String count = Texts.count(files.size(), "file");
    return new FileLine(
        name,
        missing == 0 ? count : Texts.of("snapshot.someMissing", Words.number(missing), count),
        "",
        data.stream().anyMatch(file -> file.records() < 0)
            ? -1
            : data.stream().mapToLong(TableFile::records).sum(),
        files.stream().mapToLong(TableFile::bytes).sum(),
        missing);
  }

  public String recordsText() {
    return records < 0 ? "" : Words.number(records);
  }

  public String sizeText() {
    return Words.size(bytes);
  }
}
