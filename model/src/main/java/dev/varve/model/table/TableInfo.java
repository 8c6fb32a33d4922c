package dev.varve.model.table;

import java.nio.file.Path;
import java.util.List;

/**
 * What a table is and where it lies.
 *
 * @param format the format's key, such as "iceberg"
 * @param formatLabel the format and its version for people, such as "Iceberg v2"
 * @param hasBranches whether its format has any besides main
 * @param address the path that opens this table again
 * @param notices what a user must know so as not to take this folder for more than it is
 */
public record TableInfo(
    String name,
    String format,
    String formatLabel,
    boolean hasBranches,
    Path folder,
    Path address,
    List<String> notices) {}
