package dev.varve.views.console;

import static dev.varve.views.common.Derived.derive;

import dev.varve.model.VarveException;
import dev.varve.model.query.sql.ScriptFile;
import dev.varve.model.storage.SafeFiles;
import dev.varve.views.common.Context;
import dev.varve.views.common.Host;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** One tab of SQL: its text, its file if it has one, and its last run. */
public final class ScriptViewModel {
  static final Host.FileKind SQL_FILE = new Host.FileKind("SQL", "sql");

  /**
   * @param text as it was read or written
   */
  private record OnDisk(Path file, String text) {}

  private final String id;
  private final String name;
  private final Context context;
  private final Consumer<String> remember;
  private final RunViewModel run;
  private final CompletionsViewModel completions;
  private final Job saving;
  private final StringProperty text;
  private final ObjectProperty<Optional<OnDisk>> onDisk;
  private String suggestion = "";

  ScriptViewModel(
      ScriptStore.Saved from,
      SqlSessions sessions,
      SqlWrites writes,
      Consumer<String> remember,
      Context context) {
    this.id = from.id();
    this.name = from.title();
    this.context = context;
    this.remember = remember;
    this.run = new RunViewModel(sessions, writes, context);
    this.completions = new CompletionsViewModel(sessions, context);
    this.saving = context.newJob();
    this.text = new SimpleStringProperty(from.text());
    this.onDisk =
        new SimpleObjectProperty<>(
            Optional.of(from.file())
                .filter(file -> !file.isEmpty())
                .map(file -> new OnDisk(Path.of(file), from.saved())));
  }

  public StringProperty text() {
    return text;
  }

  /** With a mark while it differs from its file. */
  public ObservableValue<String> title() {
    return derive(
        () ->
            onDisk
                .get()
                .map(saved -> saved.file().getFileName() + (isUnsaved() ? " •" : ""))
                .orElse(name),
        text,
        onDisk);
  }

  public RunViewModel run() {
    return run;
  }

  public CompletionsViewModel completions() {
    return completions;
  }

  public List<Colouring> colours() {
    return Colouring.of(text.get(), run.mistakeIn(text.get()));
  }

  /** Whether the user has put nothing into it. */
  public boolean isUntouched() {
    return onDisk.get().isEmpty() && (text.get().isBlank() || text.get().equals(suggestion));
  }

  /** Runs this part of the text, or all of it if the part is empty. */
  public void run(int start, int end) {
    String all = text.get();
    // Blanked rather than cut off, so that the place of an error is one in the editor.
    String chosen =
        start == end
            ? all
            : all.substring(0, start).replaceAll("[^\\n]", " ") + all.substring(start, end);
    completions.dismiss();
    if (!chosen.isBlank()) {
      remember.accept(chosen.strip());
      run.start(chosen);
    }
  }

  /** It never overwrites what another program has written to the file meanwhile. */
  public void save() {
    onDisk
        .get()
        .ifPresentOrElse(saved -> write(saved.file(), Optional.of(saved.text())), this::saveAs);
  }

  public void saveAs() {
    String stem =
        file()
            .map(file -> file.getFileName().toString().replaceFirst("(?i)\\.sql$", ""))
            .orElse(name);
    context
        .host()
        .chooseFileToSave(stem, SQL_FILE)
        .ifPresent(file -> write(file, Optional.empty()));
  }

  String id() {
    return id;
  }

  Optional<Path> file() {
    return onDisk.get().map(OnDisk::file);
  }

  boolean isUnsaved() {
    return onDisk
        .get()
        .map(saved -> !saved.text().equals(text.get()))
        .orElseGet(() -> !isUntouched());
  }

  boolean wasReadAs(String read) {
    return onDisk.get().filter(saved -> saved.text().equals(read)).isPresent();
  }

  void suggest(String sql) {
    suggestion = sql;
    text.set(sql);
  }

  /** Tells what is to be kept of it between runs, whenever that changes. */
  void onChange(Consumer<Optional<ScriptStore.Saved>> keep) {
    text.subscribe((was, is) -> keep.accept(kept()));
    onDisk.subscribe((was, is) -> keep.accept(kept()));
  }

  Optional<ScriptStore.Saved> kept() {
    return Optional.of(
            new ScriptStore.Saved(
                id,
                name,
                text.get(),
                file().map(Path::toString).orElse(""),
                onDisk.get().map(OnDisk::text).orElse("")))
        .filter(unused -> !isUntouched());
  }

  /** Takes what its file holds now, unless that would lose an edit. */
  void reread(String read) {
    if (!isUnsaved()) {
      file().ifPresent(file -> onDisk.set(Optional.of(new OnDisk(file, read))));
      text.set(read);
    }
  }

  private void write(Path file, Optional<String> expected) {
    String written = text.get();
    if (saving.isRunning()) {
      return;
    }
    saving.start(
        progress -> {
          try {
            boolean exists = Files.exists(file);
            if (exists && expected.isPresent() && !expected.get().equals(ScriptFile.read(file))) {
              throw new VarveException(
                  Texts.of("console.changedOnDisk", file), Texts.of("console.changedRemedy"));
            }
            String old = exists && expected.isPresent() ? Files.readString(file) : "";
            String asBefore =
                (old.startsWith("\uFEFF") ? "\uFEFF" : "")
                    + (old.contains("\r\n") ? written.replace("\n", "\r\n") : written);
            SafeFiles.replace(
                exists ? file.toRealPath() : file, draft -> Files.writeString(draft, asBefore));
            return Optional.of(new OnDisk(file, written));
          } catch (IOException e) {
            throw VarveException.explain(e, Texts.of("console.unwritable", file), "");
          }
        },
        onDisk::set,
        context::report);
  }
}
