package dev.varve.views.compare;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Words;
import dev.varve.model.api.table.Partitioning;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.diff.Comparison;
import dev.varve.model.ops.diff.RowChange;
import dev.varve.model.ops.repair.Repair;
import dev.varve.model.types.Field;
import dev.varve.model.types.SchemaDiff;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Signal;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.TimelineViewModel;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The difference between the stops under handles A and B. */
public final class CompareViewModel {
  private final TimelineViewModel timeline;
  private final Job loading;
  private final RowDiffViewModel rows;
  private final Signal changed = new Signal();
  private SchemaDiff diff = new SchemaDiff(List.of());
  private String partitioning = "";
  private @Nullable Boolean rowsChosen;

  private Partitioning partitioningOfB = Partitioning.NONE;
  private final RestoreMenus restore;

  public CompareViewModel(
      TimelineViewModel timeline, Consumer<Repair> previewRepair, Context context) {
    this.timeline = timeline;
    this.loading = context.newJob();
    this.rows =
        new RowDiffViewModel(context, () -> timeline.timeline().table().info().name() + "-diff");
    this.restore = new RestoreMenus(this, previewRepair);
    rows.actions().setExtras(restore);
  }

  public RestoreMenus restore() {
    return restore;
  }

  Partitioning partitioningOfB() {
    return partitioningOfB;
  }

  public void show(Version before, Version after) {
    diff = SchemaDiff.between(before.schema(), after.schema());
    partitioningOfB = Partitioning.NONE;
    describe("");
    rows.show(before, after);
    loading.start(
        progress -> Comparison.between(before, after),
        found -> {
          partitioningOfB = found.partitioningAfter();
          describe(
              found.partitioningChanged()
                  ? Texts.of(
                      "compare.partitioning", found.partitioningBefore(), found.partitioningAfter())
                  : "");
        },
        failure -> describe(Texts.of("compare.partitioningUnknown", failure.problem())));
  }

  public TimelineViewModel timeline() {
    return timeline;
  }

  /** The user's choice; until there is one, the schemas if they differ. */
  public boolean showsRows() {
    return rowsChosen != null ? rowsChosen : diff.changes().isEmpty() && partitioning.isEmpty();
  }

  public void showRows(boolean insteadOfSchemas) {
    rowsChosen = insteadOfSchemas;
    changed.fire();
  }

  public String schemaTitle() {
    return Texts.of(
        "compare.schemaCount",
        Words.number(diff.changes().size() + (partitioning.isEmpty() ? 0L : 1L)));
  }

  public String rowsTitle() {
    return Texts.of(
        "compare.rowCount",
        rows.diff()
            .map(
                found ->
                    Words.number(
                        Arrays.stream(RowChange.Kind.values()).mapToLong(found::count).sum()))
            .orElse("…"));
  }

  public RowDiffViewModel rows() {
    return rows;
  }

  /** What the row diff leaves out or cannot tell; empty if nothing. */
  public String rowNotes() {
    Stream<String> lone =
        rows.loneColumns().stream()
            .map(
                column ->
                    Texts.of(
                        "compare.lone",
                        Words.count(column.values(), "value"),
                        column.field().name(),
                        column.isBefore() ? Handle.A : Handle.B));
    return Stream.concat(rows.diff().stream().flatMap(found -> found.caveats().stream()), lone)
        .collect(joining(" "));
  }

  public Signal changed() {
    return changed;
  }

  public SchemaDiff diff() {
    return diff;
  }

  public String headline() {
    return diff.changes().isEmpty() ? Texts.of("compare.same") : diff.tally();
  }

  /** Empty if it did not change. */
  public String partitioning() {
    return partitioning;
  }

  public String title(Handle side) {
    return side + "   " + timeline.stop(side).title(timeline.texts().zone());
  }

  /** The type, and whatever else about the field differs between the sides. */
  public static String details(SchemaDiff.Pair pair, boolean before) {
    Field field = before ? pair.before() : pair.after();
    if (field == null) {
      return "";
    }
    Stream<String> differing =
        pair.changes().stream()
            .map(
                change -> {
                  String value = requireNonNullElse(before ? change.from() : change.to(), "none");
                  return switch (change.kind()) {
                    case NULLABILITY, KEY -> value;
                    case DEFAULT, COMMENT -> change.kind().label() + ": " + value;
                    case MOVED -> Texts.of("compare.position", value);
                    case ADDED, DROPPED, RENAMED, RETYPED -> "";
                  };
                });
    return Stream.concat(Stream.of(field.type().shortName()), differing)
        .filter(text -> !text.isEmpty())
        .collect(joining(" · "));
  }

  /** "→ renamed, ◆ retyped". */
  public static String verdict(SchemaDiff.Pair pair) {
    if (pair.changes().isEmpty()) {
      return pair.allChanges().findAny().isPresent() ? Texts.of("compare.inside") : "";
    }
    return pair.changes().stream()
        .map(
            change ->
                switch (change.kind()) {
                      case ADDED -> "+ ";
                      case DROPPED -> "− ";
                      case RENAMED, MOVED -> "→ ";
                      default -> "◆ ";
                    }
                    + change.kind().label())
        .collect(joining("  "));
  }

  private void describe(String text) {
    partitioning = text;
    changed.fire();
  }
}
