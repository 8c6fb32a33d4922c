package dev.varve.views.common;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.table.Viewpoint;
import dev.varve.model.catalog.Catalogs;
import dev.varve.model.ops.journal.Journal;
import java.nio.file.Path;
import java.time.ZoneId;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What every view model is given. */
public final class Context {
  /** A passing message to the user. */
  public record Notice(String text, @Nullable VarveException failure, boolean stays) {
    public boolean isError() {
      return failure != null;
    }
  }

  private final Tasks tasks;
  private final Host host;
  private final Preferences preferences;
  private final ObservableValue<ZoneId> zone;
  private final ObjectProperty<Viewpoint> viewpoint = new SimpleObjectProperty<>(Viewpoint.PRESENT);
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();

  private final Journal journal;
  private final Catalogs catalogs;
  private final Path log;

  public Context(
      Tasks tasks,
      Host host,
      Preferences preferences,
      ZoneId localZone,
      Journal journal,
      Catalogs catalogs,
      Path log) {
    this.catalogs = catalogs;
    this.journal = journal;
    this.log = log;
    this.tasks = tasks;
    this.host = host;
    this.preferences = preferences;
    this.zone =
        Bindings.createObjectBinding(
            () -> preferences.localTime().get() ? localZone : Times.UTC, preferences.localTime());
  }

  public Tasks tasks() {
    return tasks;
  }

  public Job newJob() {
    return new Job(tasks);
  }

  public Host host() {
    return host;
  }

  public Preferences preferences() {
    return preferences;
  }

  public ZoneId zone() {
    return zone.getValue();
  }

  public ObservableValue<ZoneId> zoneProperty() {
    return zone;
  }

  /** The time freeze and the default branch. They last for one run. */
  public ObjectProperty<Viewpoint> viewpoint() {
    return viewpoint;
  }

  public ObjectProperty<@Nullable Notice> notice() {
    return notice;
  }

  public void tell(String text) {
    notice.set(new Notice(text, null, false));
  }

  /** For news that the user must act on. */
  public void tellAndStay(String text) {
    notice.set(new Notice(text, null, true));
  }

  public void report(VarveException failure) {
    notice.set(new Notice(failure.problem() + "\n" + failure.remedy(), failure, true));
  }

  /** Every write goes through it. */
  public Journal journal() {
    return journal;
  }

  /** Every table is opened through it. */
  public Catalogs catalogs() {
    return catalogs;
  }

  public Path log() {
    return log;
  }

  public void copyDetails(VarveException failure) {
    host.copy(failure.details() + "\nLog file: " + log);
    tell(Texts.of("common.detailsCopied", log));
  }
}
