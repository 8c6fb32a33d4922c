package dev.varve.views.commit;

import dev.varve.model.Times;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.RollbackPreview;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.views.common.Context;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.Optional;
import javafx.stage.Stage;
import software.amazon.awssdk.services.s3.model.Owner;

/** A rollback, or the undoing of Varve's last write. */
public final class RollbackViewModel extends CommitViewModel<RollbackPreview> {
  private RollbackRequest request;

  public RollbackViewModel(RollbackRequest request, Owner owner, Context context) {
    super(owner, context);
    this.request = request.in(context.zone());
    keep().set(true);
    owner.chosenKey().ifPresent(cost().rows()::matchBy);
    refresh();
  }

  public RollbackRequest request() {
    return request;
  }

  public void setBranch(String branch) {
    if (!branch.equals(request.branch())) {
      request = request.on(branch);
      refresh();
    }
  }

  @Override
  public String branch() {
    return request.branch();
  }

  @Override
  public String title() {
    boolean done = stage() == Stage.DONE;
    if (request.isUndo()) {
      return done
          ? Texts.of("rollback.undone", target())
          : Texts.of("rollback.titleUndo", target());
    }
    return preview()
        .map(preview -> Times.full(preview.route().target().time(), request.zone()))
        .map(
            time ->
                done
                    ? Texts.of("rollback.done", target(), time)
                    : Texts.of("rollback.titleTo", target(), time))
        .orElseGet(() -> Texts.of("rollback.title", target()));
  }

  @Override
  public String subtitle() {
    return request.isUndo() ? Texts.of("rollback.subtitleUndo") : Texts.of("rollback.subtitle");
  }

  @Override
  public String action() {
    int undone = preview().map(preview -> preview.route().undone().size()).orElse(0);
    return request.isUndo()
        ? Texts.of("rollback.confirmUndo")
        : undone == 0
            ? Texts.of("rollback.confirm")
            : Texts.of("rollback.confirmCommits", Words.count(undone, "commit"));
  }

  @Override
  Optional<List<String>> command(RollbackPreview preview) {
    return Optional.of(
        List.of(
            "rollback",
            table().info().address(),
            request.isUndo() ? "--undo" : "--snapshot=" + preview.route().target().id()));
  }

  @Override
  Planner<RollbackPreview> planner() {
    RollbackRequest asked = request;
    return (table, consents, progress) ->
        table.writer().planRollback(asked.with(consents), progress);
  }

  @Override
  void showCost(Table table, RollbackPreview preview) {
    cost().show(table, preview.route());
  }
}
