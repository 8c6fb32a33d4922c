package dev.varve.views.schema;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Words;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Signal;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.Set;

/** The fields of the version in view, and how it is partitioned. */
public final class SchemaViewModel {
  private final Job loading;
  private final Signal changed = new Signal();
  private Schema schema = new Schema(List.of(), Set.of());
  private String partitioning = "";

  public SchemaViewModel(Context context) {
    this.loading = context.newJob();
  }

  public void show(Version version) {
    schema = version.schema();
    describe("");
    loading.start(
        progress -> version.contents().partitioning(),
        found ->
            describe(
                found.terms().isEmpty()
                    ? Texts.of("schema.unpartitioned")
                    : Texts.of("schema.partitioned", found)),
        failure -> describe(Texts.of("schema.partitioningUnknown", failure.problem())));
  }

  public Signal changed() {
    return changed;
  }

  public Schema schema() {
    return schema;
  }

  public String headline() {
    return Words.count(schema.columns().size(), "column")
        + (partitioning.isEmpty() ? "" : " · " + partitioning);
  }

  public String constraint(Field field) {
    return schema.keyIds().contains(field.id())
        ? Texts.of("schema.key")
        : field.nullable() ? "" : Texts.of("schema.required");
  }

  public String defaults(Field field) {
    if (field.initialDefault() == null || field.initialDefault().equals(field.writeDefault())) {
      return requireNonNullElse(field.writeDefault(), "");
    }
    return Texts.of(
        "schema.twoDefaults",
        requireNonNullElse(field.writeDefault(), "null"),
        field.initialDefault());
  }

  private void describe(String text) {
    partitioning = text;
    changed.fire();
  }
}
