package dev.varve.views.findings;

import static dev.varve.views.common.Derived.derive;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.ops.findings.Checker;
import dev.varve.model.ops.findings.Checkup;
import dev.varve.model.ops.findings.Finding;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.TimelineViewModel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/**
 * What a check of the branch in view found. It runs when the tab is shown, and again for new
 * commits.
 */
public final class FindingsViewModel {
  /** Where a finding leads. */
  public interface Owner {
    /**
     * @param filter empty for all rows that differ
     */
    void showChanges(Snapshot before, Snapshot after, String filter);

    void previewRollback(Snapshot target, String branch);

    Optional<Action> revertOf(Snapshot commit);
  }

  private final TimelineViewModel timeline;
  private final Owner owner;
  private final Context context;
  private final Job job;
  private final ObjectProperty<Optional<Checkup>> checkup =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty chosen = new SimpleStringProperty("");
  private final StringProperty problem = new SimpleStringProperty("");
  private String branch = Ref.MAIN;

  public FindingsViewModel(TimelineViewModel timeline, Owner owner, Context context) {
    this.timeline = timeline;
    this.owner = owner;
    this.context = context;
    this.job = context.newJob();
    checkup.subscribe(
        found ->
            timeline.flag(
                findings().stream()
                    .filter(Finding::isOpenAlert)
                    .map(finding -> finding.snapshot().id())
                    .collect(toSet())));
  }

  /** What was found on another branch goes at once. */
  public void check(String onBranch) {
    if (!onBranch.equals(branch)) {
      checkup.set(Optional.empty());
    }
    branch = onBranch;
    check(() -> {});
  }

  public Job job() {
    return job;
  }

  /** Open alerts first, and within each weight the newest. */
  public ObservableValue<List<FindingTexts>> list() {
    return derive(
        () -> findings().stream().map(finding -> FindingTexts.of(finding, context.zone())).toList(),
        checkup,
        context.zoneProperty());
  }

  /** The one that the user chose, or else the first. */
  public ObservableValue<Optional<FindingTexts>> current() {
    return derive(
        () -> currentFinding().map(finding -> FindingTexts.of(finding, context.zone())),
        checkup,
        chosen,
        context.zoneProperty());
  }

  public void choose(FindingTexts finding) {
    chosen.set(finding.id());
  }

  public ObservableValue<String> status() {
    return derive(
        () ->
            job.isRunning()
                ? Texts.of("findings.checking", branch)
                : !problem.get().isEmpty()
                    ? problem.get()
                    : checkup
                        .get()
                        .map(
                            found ->
                                (found.findings().isEmpty() && !found.learning()
                                        ? Texts.of("findings.none") + " "
                                        : "")
                                    + found.coverage())
                        .orElse(""),
        job.running(),
        problem,
        checkup);
  }

  /** After a check that was cut short, or that the budget did not cover. */
  public ObservableValue<Optional<Action>> goOn() {
    return derive(
        () ->
            Optional.of(
                    Action.of(
                        Texts.of(
                            "findings.goOn",
                            Words.size(Checker.budgetFor(timeline.timeline().table().info()))),
                        () -> check(branch)))
                .filter(
                    unused ->
                        !job.isRunning()
                            && checkup
                                .get()
                                .map(found -> found.unread() > 0 && found.bytesRead() > 0)
                                .orElse(true)),
        job.running(),
        checkup);
  }

  public ObservableValue<List<Action>> actions() {
    return derive(() -> currentFinding().map(this::actionsFor).orElse(List.of()), checkup, chosen);
  }

  private List<Action> actionsFor(Finding finding) {
    List<Action> actions = new ArrayList<>();
    Snapshot before = finding.commit().before();
    if (before != null && !finding.kind().isAboutTheTimetable() && !finding.isAfterItsSnapshot()) {
      actions.add(
          Action.of(
              Texts.of("findings.showRows"),
              () -> owner.showChanges(before, finding.snapshot(), finding.where())));
      if (finding.state() != Finding.State.REPAIRED && !finding.kind().isAbsence()) {
        owner.revertOf(finding.snapshot()).ifPresent(actions::add);
        actions.add(
            Action.of(Texts.of("find.rollBack"), () -> owner.previewRollback(before, branch)));
      }
    } else if (finding.isAfterItsSnapshot() && !finding.kind().isAboutTheTimetable()) {
      actions.add(
          Action.of(
              Texts.of("find.rollBack"), () -> owner.previewRollback(finding.snapshot(), branch)));
    }
    if (finding.state() != Finding.State.REPAIRED) {
      boolean expect = finding.state() == Finding.State.OPEN;
      TableInfo table = timeline.timeline().table().info();
      actions.add(
          Action.of(
              Texts.of(expect ? "findings.expect" : "findings.unexpect"),
              () -> {
                chosen.set(finding.id());
                check(() -> context.checker().expectations().set(table, finding, expect));
              }));
    }
    return actions;
  }

  private void check(Runnable first) {
    Table table = timeline.timeline().table();
    Checker.Request request =
        new Checker.Request(branch, Set.of(), Checker.budgetFor(table.info()), Instant.now());
    problem.set("");
    job.start(
        progress -> {
          first.run();
          return Optional.of(context.checker().check(table, request, progress));
        },
        checkup::set,
        failure -> problem.set(failure.inOneLine()));
  }

  private Optional<Finding> currentFinding() {
    return findings().stream()
        .filter(finding -> finding.id().equals(chosen.get()))
        .findFirst()
        .or(() -> findings().stream().findFirst());
  }

  private List<Finding> findings() {
    return checkup.get().stream()
        .flatMap(found -> found.findings().stream())
        .sorted(
            Comparator.comparing((Finding finding) -> finding.state() != Finding.State.OPEN)
                .thenComparing(finding -> !finding.alert())
                .thenComparing(finding -> finding.snapshot().time(), Comparator.reverseOrder()))
        .toList();
  }
}
