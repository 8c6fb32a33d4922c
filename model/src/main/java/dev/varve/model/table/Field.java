package dev.varve.model.table;

import org.jspecify.annotations.Nullable;

/**
 * A column, or a field inside one.
 *
 * @param id stays the same through renames, and is never given to another field
 * @param initialDefault what rows written before the field existed read as
 * @param writeDefault what writers fill in when they are given no value
 */
public record Field(
    int id,
    String name,
    DataType type,
    boolean nullable,
    @Nullable String comment,
    @Nullable String initialDefault,
    @Nullable String writeDefault) {
  public static Field of(int id, String name, DataType type) {
    return new Field(id, name, type, true, null, null, null);
  }
}
