package dev.varve.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.varve.model.api.scan.Count;
import dev.varve.model.ops.profile.ColumnProfile;
import dev.varve.model.types.DataType;
import dev.varve.model.types.JsonValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column's profile for scripts. Values are spelt as in "varve rows". */
final class ProfileJson {
  private ProfileJson() {}

  static ObjectNode of(ColumnProfile profile) {
    DataType type = profile.column().type();
    Count distinct = profile.distinct();
    ObjectNode entry =
        Json.object()
            .put("name", profile.column().name())
            .put("type", type.name())
            .put("nulls", profile.nulls())
            .put("distinct", distinct == null ? null : Long.valueOf(distinct.value()))
            .put("distinct_exact", distinct != null && distinct.exact())
            .putRawValue("min", value(type, profile.min()))
            .putRawValue("max", value(type, profile.max()));
    ColumnProfile.Quartiles quartiles = profile.quartiles();
    if (quartiles != null) {
      entry
          .putArray("quartiles")
          .addRawValue(value(type, quartiles.lower()))
          .addRawValue(value(type, quartiles.median()))
          .addRawValue(value(type, quartiles.upper()));
      entry.put("quartiles_exact", quartiles.exact());
    }
    add(entry.putArray("top"), type, profile.top());
    entry.put("top_exact", profile.topExact());
    ColumnProfile.Histogram histogram = profile.histogram();
    if (histogram != null) {
      ArrayNode bins = entry.putArray("histogram");
      for (ColumnProfile.Bin bin : histogram.bins()) {
        bins.addObject()
            .putRawValue("from", value(type, bin.from()))
            .putRawValue("to", value(type, bin.to()))
            .put("includes_to", bin.includesTo())
            .put("count", bin.count())
            .put("where", bin.filter());
      }
      add(entry.putArray("not_finite"), type, histogram.notFinite());
    }
    return entry;
  }

  private static void add(ArrayNode array, DataType type, List<ColumnProfile.Frequency> values) {
    values.forEach(
        found ->
            array
                .addObject()
                .putRawValue("value", value(type, found.value()))
                .put("count", found.count())
                .put("where", found.filter()));
  }

  private static RawValue value(DataType type, @Nullable Object value) {
    return new RawValue(JsonValues.text(out -> JsonValues.write(out, type, value)));
  }
}
