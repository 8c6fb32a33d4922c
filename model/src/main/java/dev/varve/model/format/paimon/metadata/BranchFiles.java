package dev.varve.model.format.paimon.metadata;

import dev.varve.model.storage.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of one branch's snapshots, schemas and tags, each in order. */
public record BranchFiles(
    String name, List<Long> snapshots, List<Long> schemas, List<String> tags) {
  static BranchFiles list(String name, Path folder) {
    List<String> tags =
        Folders.names(folder.resolve("tag")).stream()
            .filter(file -> file.startsWith("tag-") && !file.equals("tag-success-file"))
            .map(file -> file.substring("tag-".length()))
            .toList();
    return new BranchFiles(name, numbers(folder, "snapshot"), numbers(folder, "schema"), tags);
  }

  /** 0 without a snapshot. */
  long newest() {
    return snapshots.isEmpty() ? 0 : snapshots.get(snapshots.size() - 1);
  }

  /** As it was when this snapshot had just been written, but for the tags. */
  BranchFiles upTo(long snapshot, long schema) {
    return new BranchFiles(
        name,
        snapshots.stream().filter(id -> id <= snapshot).toList(),
        Stream.concat(schemas.stream().filter(id -> id < schema), Stream.of(schema)).toList(),
        tags);
  }

  long latestSchema() {
    return schemas.get(schemas.size() - 1);
  }

  public static List<Long> numbers(Path folder, String kind) {
    Pattern numbered = Pattern.compile(kind + "-(\\d{1,18})");
    return Folders.names(folder.resolve(kind)).stream()
        .map(numbered::matcher)
        .filter(Matcher::matches)
        .map(name -> Long.valueOf(name.group(1)))
        .sorted()
        .toList();
  }
}
