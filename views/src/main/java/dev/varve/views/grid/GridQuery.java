package dev.varve.views.grid;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The user's filter and sort. They belong to field ids, so they follow a rename, rest while their
 * column does not exist, and come back with it.
 */
public final class GridQuery {
  private final Job parsing;
  private final Runnable rowsChanged;
  private final Runnable textChanged;
  private Schema schema = new Schema(List.of(), Set.of());
  private @Nullable Filter filter;
  private List<SortKey> sort = List.of();
  private @Nullable String rejection;

  GridQuery(Job parsing, Runnable rowsChanged, Runnable textChanged) {
    this.parsing = parsing;
    this.rowsChanged = rowsChanged;
    this.textChanged = textChanged;
  }

  /** The filter in the names of the schema shown, or as typed if a column is missing. */
  public String filterText() {
    return filter == null ? "" : requireNonNullElse(applicableFilter(), filter).text();
  }

  /** Why the rows are not filtered or sorted as the user asked, if they are not. */
  public Optional<String> caveat() {
    if (rejection != null) {
      return Optional.of(
          rejection
              + " "
              + (applicableFilter() == null
                  ? Texts.of("grid.notFiltered")
                  : Texts.of("grid.stillFiltered", filterText())));
    }
    if (filter != null && applicableFilter() == null) {
      return Optional.of(
          Texts.of("grid.filterResting", String.join(", ", filter.missingFrom(schema))));
    }
    return sort.equals(sort()) ? Optional.empty() : Optional.of(Texts.of("grid.sortResting"));
  }

  public List<SortKey> sort() {
    return sort.stream().filter(key -> schema.find(key.fieldId()).isPresent()).toList();
  }

  public void filterBy(String text) {
    if (text.isBlank()) {
      parsing.cancel();
      accept(null);
      return;
    }
    Schema typedUnder = schema;
    parsing.start(
        progress -> Filter.parse(text, typedUnder),
        this::accept,
        failure -> {
          rejection = sentence(failure.problem()) + " " + sentence(failure.remedy());
          textChanged.run();
        });
  }

  /** Narrows the filter in force by a condition on one cell. */
  public void narrow(CellCondition condition, Field column, @Nullable Object value) {
    Filter current = applicableFilter();
    String added = condition.sql(schema, column, value);
    filterBy(current == null ? added : current.and(added));
  }

  /** Ascending, descending, off. With {@code keepOthers} it becomes a further key. */
  public void cycleSort(Field column, boolean keepOthers) {
    Optional<SortKey> old = sort.stream().filter(key -> key.fieldId() == column.id()).findFirst();
    List<SortKey> keys = new ArrayList<>(keepOthers ? sort() : List.of());
    int index = old.map(keys::indexOf).filter(found -> found >= 0).orElse(keys.size());
    old.ifPresent(keys::remove);
    if (old.isEmpty() || !old.get().descending()) {
      keys.add(index, new SortKey(column.id(), old.isPresent()));
    }
    sortBy(keys);
  }

  public void sortBy(List<SortKey> keys) {
    sort = List.copyOf(keys);
    rowsChanged.run();
  }

  void clear() {
    sort = List.of();
    filterBy("");
  }

  void setSchema(Schema shown) {
    schema = shown;
    rejection = null;
  }

  Query toQuery(ZoneId zone) {
    return new Query(schema.columns(), applicableFilter(), sort(), zone);
  }

  private @Nullable Filter applicableFilter() {
    return filter == null || !filter.missingFrom(schema).isEmpty() ? null : filter.under(schema);
  }

  private static String sentence(String text) {
    return text.isEmpty() || text.endsWith(".") ? text : text + ".";
  }

  private void accept(@Nullable Filter accepted) {
    filter = accepted;
    rejection = null;
    rowsChanged.run();
  }
}
