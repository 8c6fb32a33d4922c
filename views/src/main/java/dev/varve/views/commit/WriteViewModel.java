package dev.varve.views.commit;

import dev.varve.model.Times;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.WriteMark;
import dev.varve.model.format.iceberg.read.Planner;
import dev.varve.model.ops.repair.Repair;
import dev.varve.model.ops.repair.WritePreview;
import dev.varve.model.ops.repair.WriteRequest;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Texts;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.services.s3.model.Owner;

/** An insert, the undoing of one commit, or the restoring of some rows. */
public final class WriteViewModel extends CommitViewModel<WritePreview> {
  private WriteRequest request;

  public WriteViewModel(WriteRequest request, Owner owner, Context context) {
    super(owner, context);
    this.request = request;
    if (request instanceof Repair) {
      cost()
          .rows()
          .onKeyChosen(
              key ->
                  change(
                      repair ->
                          repair.matchingBy(key).overriding(repair.overrides() && !key.isEmpty())));
    }
    plan();
  }

  private Optional<Repair> repair() {
    return request instanceof Repair repair ? Optional.of(repair) : Optional.empty();
  }

  @Override
  List<PreviewPart> partsOf(WritePreview preview) {
    List<Action> aboutConflicts = new ArrayList<>();
    if (preview.conflicts().count() > 0) {
      aboutConflicts.add(
          Action.of(
              Texts.of("write.showConflicts", Texts.count(preview.conflicts().count(), "conflict")),
              () -> cost().openConflicts(preview.conflicts(), preview.key())));
      if (!preview.key().isEmpty()) {
        aboutConflicts.add(
            Action.toggle(
                Texts.of("write.override"),
                repair().filter(Repair::overrides).isPresent(),
                overrides -> change(repair -> repair.overriding(overrides))));
      }
    }
    return PreviewParts.of(preview, aboutConflicts, context.zone());
  }

  /** An insert's own warnings say it. */
  @Override
  boolean isTimeFrozen() {
    return super.isTimeFrozen() && request instanceof Repair;
  }

  @Override
  public String branch() {
    return request.branch();
  }

  @Override
  Wording words() {
    return new Wording(title(), subtitle(), action());
  }

  private String title() {
    boolean done = state().stage() == CommitState.Stage.DONE;
    if (commit().isPresent()) {
      return Texts.of(
          done ? "write.reverted" : "write.revertTitle", commit().get().brief(), target());
    }
    if (request instanceof Repair) {
      return Texts.of(done ? "write.restored" : "write.restoreTitle", target());
    }
    return Texts.of(
        done ? "write.inserted" : overwrites() ? "write.overwriteTitle" : "write.insertTitle",
        target());
  }

  private String subtitle() {
    return commit()
        .flatMap(table().history()::find)
        .map(
            commit ->
                Texts.of(
                    "write.revertSubtitle",
                    commit.describe().replace("  ", " "),
                    Times.full(commit.time(), context.zone())))
        .orElseGet(
            () ->
                Texts.of(
                    request instanceof Repair ? "write.restoreSubtitle" : "write.insertSubtitle"));
  }

  private String action() {
    return Texts.of(
        commit().isPresent()
            ? "write.revert"
            : request instanceof Repair
                ? "write.restore"
                : overwrites() ? "write.overwrite" : "write.insert");
  }

  @Override
  Optional<List<String>> command(WritePreview preview) {
    // The command has no way to say "no key" for a table that has one.
    if (commit().isEmpty()
        || (preview.key().isEmpty() && !preview.coming().schema().keyIds().isEmpty())) {
      return Optional.empty();
    }
    List<String> words =
        new ArrayList<>(
            List.of("revert", table().info().address(), "--snapshot=" + commit().get()));
    preview.coming().schema().columns().stream()
        .filter(column -> preview.key().contains(column.id()))
        .forEach(column -> words.add("--key=" + column.name()));
    repair().filter(Repair::overrides).ifPresent(repair -> words.add("--override-conflicts"));
    return Optional.of(words);
  }

  @Override
  Planner<WritePreview> planner() {
    WriteRequest asked = request;
    ZoneId zone = context.zone();
    return (table, consents, progress) -> asked.plan(table, consents, zone, progress);
  }

  @Override
  void showCost(Table table, WritePreview preview) {
    cost().show(preview);
  }

  private boolean overwrites() {
    return preview().filter(preview -> preview.kind() == WriteMark.Kind.OVERWRITE).isPresent();
  }

  private Optional<SnapshotId> commit() {
    return repair()
        .map(Repair::scope)
        .filter(Repair.OneCommit.class::isInstance)
        .map(scope -> ((Repair.OneCommit) scope).id());
  }

  private void change(UnaryOperator<Repair> change) {
    if (state().stage() != CommitState.Stage.WRITING) {
      repair()
          .ifPresent(
              repair -> {
                request = change.apply(repair);
                plan();
              });
    }
  }
}
