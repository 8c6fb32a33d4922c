package dev.varve.views.schema;

import static dev.varve.views.common.Derived.derive;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.varve.model.api.table.TableInfo;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.RowSource;
import dev.varve.views.common.Texts;
import dev.varve.views.profile.SmallProfilesViewModel;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The fields of the version in view, and how it is partitioned. */
public final class SchemaViewModel {
  private final Job loading;
  private final SmallProfilesViewModel profiles;
  private final ObjectProperty<Schema> schema =
      new SimpleObjectProperty<>(new Schema(List.of(), Set.of()));
  private final StringProperty partitioning = new SimpleStringProperty("");
  private final StringProperty condition = new SimpleStringProperty("");

  public SchemaViewModel(Context context) {
    this.loading = context.newJob();
    this.profiles = new SmallProfilesViewModel(context);
  }

  /**
   * @param rows those of the version that the profiles are of
   */
  public void show(Version version, RowSource rows, TableInfo table) {
    profiles.show(rows, SmallProfilesViewModel.isLarge(version, table));
    schema.set(version.schema());
    condition.set(
        rows.condition().isEmpty() ? "" : Texts.of("schema.profilesOf", rows.condition()));
    partitioning.set("");
    loading.start(
        progress -> version.contents().partitioning(),
        found ->
            partitioning.set(
                found.terms().isEmpty()
                    ? Texts.of("schema.unpartitioned")
                    : Texts.of("schema.partitioned", found)),
        failure -> partitioning.set(Texts.of("schema.partitioningUnknown", failure.problem())));
  }

  public SmallProfilesViewModel profiles() {
    return profiles;
  }

  public ObservableValue<List<Field>> columns() {
    return schema.map(Schema::columns);
  }

  public ObservableValue<String> headline() {
    return derive(
        () ->
            Stream.of(
                    Texts.count(schema.get().columns().size(), "column"),
                    partitioning.get(),
                    condition.get())
                .filter(text -> !text.isEmpty())
                .collect(joining(" · ")),
        schema,
        partitioning,
        condition);
  }

  public List<Field> inside(Field field) {
    return field.type().children();
  }

  /** Its type, and under that its id and whether it is a key or required. */
  public String type(Field field) {
    String id = field.formatId().isPresent() ? Texts.of("schema.id", field.id()) : "";
    return (field.type().shortName()
            + "\n"
            + Stream.of(id, constraint(field))
                .filter(text -> !text.isEmpty())
                .collect(joining(" · ")))
        .strip();
  }

  /** Its comment and its defaults. */
  public String notes(Field field) {
    String defaults = defaults(field);
    return Stream.of(
            requireNonNullElse(field.comment(), ""),
            defaults.isEmpty() ? "" : Texts.of("schema.default", defaults))
        .filter(text -> !text.isEmpty())
        .collect(joining("\n"));
  }

  private String constraint(Field field) {
    return schema.get().keyIds().contains(field.id())
        ? Texts.of("schema.key")
        : field.nullable() ? "" : Texts.of("schema.required");
  }

  private static String defaults(Field field) {
    if (field.initialDefault() == null || field.initialDefault().equals(field.writeDefault())) {
      return requireNonNullElse(field.writeDefault(), "");
    }
    return Texts.of(
        "schema.twoDefaults",
        requireNonNullElse(field.writeDefault(), "null"),
        field.initialDefault());
  }
}
