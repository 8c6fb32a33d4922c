package dev.varve.model.format.paimon.read;

import dev.varve.model.format.parquet.FieldMapping;
import dev.varve.model.format.parquet.ParquetFile;
import dev.varve.model.format.parquet.ParquetFile.Oddity;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;

/**
 * Finds fields by the names that they had when a file was written.
 *
 * @param written the fields of this level then
 */
record PaimonMapping(List<Field> written) implements FieldMapping {

  @Override
  public Optional<Type> find(Field field, GroupType stored) {
    return asWritten(field).flatMap(old -> FieldMapping.byName(old.name(), stored));
  }

  @Override
  public FieldMapping inside(Field field) {
    return new PaimonMapping(asWritten(field).map(old -> old.type().children()).orElse(List.of()));
  }

  /**
   * Whether the library would get it wrong. It has layouts of its own for blobs, vectors and
   * shredded maps.
   */
  boolean isMisread(Field column, ParquetFile file) {
    Field old = asWritten(column).orElse(null);
    if (old == null || old.type().name().equals("blob")) {
      return false;
    }
    Set<Oddity> oddities = file.oddities(old, this);
    // Only the library converts an altered type, and Paimon itself writes, or wrote, these two.
    Set<Oddity> borne =
        old.type().equals(column.type()) ? Set.of() : Set.of(Oddity.OLD_TIME, Oddity.LAYOUT);
    return !oddities.contains(Oddity.SHAPE) && !borne.containsAll(oddities);
  }

  private Optional<Field> asWritten(Field field) {
    return written.stream().filter(old -> old.id() == field.id()).findFirst();
  }
}
