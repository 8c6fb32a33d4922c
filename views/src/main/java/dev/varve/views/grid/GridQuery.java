package dev.varve.views.grid;

import static dev.varve.views.common.Derived.derive;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.query.rows.TextSearch;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Job;
import dev.varve.views.common.RowSource;
import dev.varve.views.common.Texts;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The user's filter, search and sort. Filter and sort belong to field ids, so they follow a rename,
 * rest while their column does not exist, and come back with it.
 */
public final class GridQuery {
  private static final Pattern GROUPED_NUMBER = Pattern.compile("-?\\d{1,3}(,\\d{3})+(\\.\\d*)?");

  private final Job parsing;
  private final Runnable rowsChanged;
  private final ObjectProperty<Schema> schema =
      new SimpleObjectProperty<>(new Schema(List.of(), Set.of()));
  private final ObjectProperty<@Nullable Filter> filter = new SimpleObjectProperty<>();
  private final ObjectProperty<List<SortKey>> sort = new SimpleObjectProperty<>(List.of());
  private final StringProperty search = new SimpleStringProperty("");
  private final StringProperty rejection = new SimpleStringProperty("");

  GridQuery(Job parsing, Runnable rowsChanged) {
    this.parsing = parsing;
    this.rowsChanged = rowsChanged;
  }

  /** As it was typed, whether or not it applies here. */
  public ObservableValue<@Nullable Filter> filter() {
    return filter;
  }

  /** The filter in the names of the schema shown, or as typed if a column is missing. */
  public ObservableValue<String> filterText() {
    return derive(this::text, filter, schema);
  }

  /** The text that every row shown has in some cell; empty if none is asked for. */
  public ObservableValue<String> search() {
    return search;
  }

  /** A number that is typed with separators is also looked for without. */
  List<String> sought() {
    String text = search.get();
    return GROUPED_NUMBER.matcher(text).matches()
        ? List.of(text, text.replace(",", ""))
        : text.isEmpty() ? List.of() : List.of(text);
  }

  /** Why the rows are not filtered or sorted as the user asked, if they are not. */
  public ObservableValue<Optional<String>> caveat() {
    return derive(this::currentCaveat, filter, sort, schema, rejection);
  }

  public List<SortKey> sort() {
    return sort.get().stream().filter(key -> schema.get().find(key.fieldId()).isPresent()).toList();
  }

  public void filterBy(String text) {
    if (text.isBlank()) {
      accept(null);
    } else {
      parse(text, () -> {});
    }
  }

  private void parse(String text, Runnable beforeApplied) {
    Schema typedUnder = schema.get();
    parsing.start(
        progress -> Filter.parse(text, typedUnder),
        parsed -> {
          beforeApplied.run();
          accept(parsed);
        },
        failure -> rejection.set(sentence(failure.problem()) + " " + sentence(failure.remedy())));
  }

  public void accept(@Nullable Filter accepted) {
    parsing.cancel();
    filter.set(accepted);
    rejection.set("");
    rowsChanged.run();
  }

  /** Narrows the filter in force by one more condition. */
  public void narrow(String condition) {
    narrow(condition, () -> {});
  }

  void narrow(String condition, Runnable beforeApplied) {
    Filter current = applicableFilter();
    parse(current == null ? condition : current.and(condition), beforeApplied);
  }

  public void searchFor(String text) {
    if (!text.equals(search.get())) {
      search.set(text);
      rowsChanged.run();
    }
  }

  /** Ascending, descending, off. With {@code keepOthers} it becomes a further key. */
  public void cycleSort(Field column, boolean keepOthers) {
    Optional<SortKey> old =
        sort.get().stream().filter(key -> key.fieldId() == column.id()).findFirst();
    List<SortKey> keys = new ArrayList<>(keepOthers ? sort() : List.of());
    int index = old.map(keys::indexOf).filter(found -> found >= 0).orElse(keys.size());
    old.ifPresent(keys::remove);
    if (old.isEmpty() || !old.get().descending()) {
      keys.add(index, new SortKey(column.id(), old.isPresent()));
    }
    sortBy(keys);
  }

  public void sortBy(List<SortKey> keys) {
    sort.set(List.copyOf(keys));
    rowsChanged.run();
  }

  void clear() {
    sort.set(List.of());
    search.set("");
    accept(null);
  }

  void setSchema(Schema shown) {
    schema.set(shown);
    rejection.set("");
  }

  /** Any relation under as much of the filter and search as applies to it. */
  RowSource applyTo(Relation rows, List<Field> searched, ZoneId zone) {
    Filter typed = filter.get();
    Filter applied =
        typed == null || !typed.missingFrom(rows.schema()).isEmpty()
            ? null
            : typed.under(rows.schema());
    String condition = applied == null ? "" : Texts.of("grid.where", applied.text());
    if (search.get().isEmpty()) {
      return new RowSource(rows, applied, condition, zone);
    }
    try {
      Filter found =
          sought().stream()
              .map(text -> TextSearch.filter(rows.schema(), searched, text, zone))
              .reduce(Filter::either)
              .orElseThrow();
      return new RowSource(
          rows,
          applied == null ? found : applied.both(found),
          (Texts.of("grid.containing", search.get()) + " " + condition).strip(),
          zone);
    } catch (VarveException tooWide) {
      rejection.set(tooWide.inOneLine());
      return new RowSource(rows, applied, condition, zone);
    }
  }

  private String text() {
    Filter typed = filter.get();
    return typed == null ? "" : requireNonNullElse(applicableFilter(), typed).text();
  }

  private Optional<String> currentCaveat() {
    Filter typed = filter.get();
    if (!rejection.get().isEmpty()) {
      return Optional.of(
          rejection.get()
              + " "
              + (applicableFilter() == null
                  ? Texts.of("grid.notFiltered")
                  : Texts.of("grid.stillFiltered", text())));
    }
    if (typed != null && applicableFilter() == null) {
      return Optional.of(
          Texts.of("grid.filterResting", String.join(", ", typed.missingFrom(schema.get()))));
    }
    return sort.get().equals(sort()) ? Optional.empty() : Optional.of(Texts.of("grid.sortResting"));
  }

  /** Without the search, and in the names of the schema shown. */
  public @Nullable Filter applicableFilter() {
    Filter typed = filter.get();
    return typed == null || !typed.missingFrom(schema.get()).isEmpty()
        ? null
        : typed.under(schema.get());
  }

  private static String sentence(String text) {
    return text.isEmpty() || text.endsWith(".") ? text : text + ".";
  }
}
