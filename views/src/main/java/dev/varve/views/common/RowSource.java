package dev.varve.views.common;

import dev.varve.model.api.scan.Relation;
import dev.varve.model.query.rows.Filter;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The rows in view, in no order: a relation under the user's filter and search.
 *
 * @param condition those two in words; empty if there is neither
 */
public record RowSource(Relation relation, @Nullable Filter filter, String condition, ZoneId zone) {
  public boolean isSameAs(RowSource other) {
    return relation.equals(other.relation) && sql().equals(other.sql()) && zone.equals(other.zone);
  }

  /** Empty for all rows. */
  public String sql() {
    return filter == null ? "" : filter.text();
  }
}
