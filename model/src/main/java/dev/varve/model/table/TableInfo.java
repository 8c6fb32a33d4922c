package dev.varve.model.table;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table is and where it lies.
 *
 * @param format the format's key, such as "iceberg"
 * @param formatLabel the format and its version for people, such as "Iceberg v2"
 * @param hasBranches whether its format has any besides main
 * @param address the path that opens this table again
 * @param allowed the folders outside it that it may read
 * @param notices what a user must know so as not to take this folder for more than it is
 * @param notCurrent why this may not be the table's newest state, in which case nothing is written
 */
public record TableInfo(
    String name,
    String format,
    String formatLabel,
    boolean hasBranches,
    Path folder,
    Path address,
    List<Path> allowed,
    List<String> notices,
    @Nullable String notCurrent) {
  /** The notices, led by the one that matters most. */
  public List<String> warnings() {
    return Stream.concat(
            Stream.ofNullable(notCurrent).map(why -> why + " It is read-only."), notices.stream())
        .toList();
  }
}
