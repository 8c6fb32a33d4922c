package dev.varve.model.format.parquet;

import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a row or of a struct, laid over a stored group.
 *
 * @param absent one value a field, for those that the group does not give
 */
record Members(
    List<Type> requested, List<Converters.Member> members, List<@Nullable Object> absent) {

  /**
   * @param plans gives the plan of the column that a field belongs to
   */
  static Members of(
      List<Field> fields, GroupType stored, FieldMapping level, Function<Field, ColumnPlan> plans) {
    Members all = new Members(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Field field : fields) {
      ColumnPlan plan = plans.apply(field);
      Optional<Type> found = level.find(field, stored);
      found.ifPresent(type -> all.add(plan.part(field, type, level)));
      all.absent.add(found.isPresent() ? null : plan.absent(field, level));
    }
    return all;
  }

  void add(ColumnPlan.Part part) {
    requested.add(part.requested());
    members.add(part.at(absent.size()));
  }

  GroupConverter converter(Consumer<List<@Nullable Object>> sink) {
    return Converters.group(members, absent, sink);
  }
}
