package dev.varve.views.refs;

import static dev.varve.views.common.Derived.constant;
import static dev.varve.views.common.Derived.derive;
import static java.util.Objects.requireNonNull;

import dev.varve.model.api.Table;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.api.write.RefPlan;
import dev.varve.views.commit.CheckLine;
import dev.varve.views.commit.Consents;
import dev.varve.views.common.Command;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * Checks a change to a branch or a tag as its name is typed, and makes it when the user confirms.
 */
public final class RefViewModel implements Sheet {
  private final Table table;
  private final RefChange change;
  private final Runnable closed;
  private final Context context;
  private final Job checking;
  private final Job writing;
  private final StringProperty name;
  private final Consents consents = new Consents(this::check);
  private final ObjectProperty<List<Check>> checks = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<@Nullable RefPlan> plan = new SimpleObjectProperty<>();

  public RefViewModel(Table table, RefChange change, Runnable closed, Context context) {
    this.table = table;
    this.change = change;
    this.closed = closed;
    this.context = context;
    this.checking = context.newJob();
    this.writing = context.newJob();
    this.name = new SimpleStringProperty(change.ref().name());
    name.addListener((property, was, is) -> check());
    check();
  }

  public boolean deletes() {
    return change.deletes();
  }

  public String title() {
    return deletes()
        ? Texts.of("refs.deleteTitle", kind(), change.ref().name(), table.info().title())
        : Texts.of(
            "refs.createTitle",
            kind(),
            requireNonNull(change.ref().snapshot()).brief(),
            table.info().title());
  }

  public StringProperty name() {
    return name;
  }

  public Consents consents() {
    return consents;
  }

  /** Only the refusals, while there are any. */
  public ObservableValue<List<CheckLine>> lines() {
    return checks.map(
        all ->
            all.stream()
                .filter(check -> check instanceof Check.Refusal || Check.refusals(all).isEmpty())
                .map(CheckLine::of)
                .toList());
  }

  public Command confirm() {
    return new Command(
        constant(Texts.of(deletes() ? "refs.delete" : "refs.create", kind())),
        derive(
            () ->
                plan.get() != null
                    && !writing.isRunning()
                    && Check.refusals(checks.get()).isEmpty(),
            plan,
            checks,
            writing.running()),
        this::write);
  }

  public void close() {
    if (!writing.isRunning()) {
      checking.cancel();
      closed.run();
    }
  }

  private void write() {
    RefPlan confirmed = requireNonNull(plan.get());
    String action = asked().action();
    String done = Texts.of(deletes() ? "refs.deleted" : "refs.created", kind(), name.get().strip());
    writing.start(
        progress -> {
          context.journal().run(table.info(), null, action, confirmed::commit);
          return done;
        },
        text -> {
          context.tell(text);
          closed.run();
        },
        failure -> {
          context.report(failure);
          closed.run();
        });
  }

  private String kind() {
    return Texts.of(change.ref().isBranch() ? "refs.branch" : "refs.tag");
  }

  private void check() {
    RefChange asked = asked();
    Set<Consent> given = consents.given();
    plan.set(null);
    checking.cancel();
    if (!asked.ref().name().isEmpty()) {
      checking.start(
          progress -> table.newer().orElse(table).writer().planRef(asked, given),
          made -> {
            show(made.checks());
            plan.set(made);
          },
          failure -> show(List.of(new Check.Refusal(failure.problem(), failure.remedy()))));
    }
  }

  private void show(List<Check> found) {
    checks.set(found);
    consents.offerFor(found);
  }

  private RefChange asked() {
    return deletes()
        ? change
        : new RefChange(
            new Ref(name.get().strip(), change.ref().kind(), change.ref().snapshot()), false);
  }
}
