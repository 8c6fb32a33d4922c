package dev.varve.views.snapshot;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Times;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.api.table.Version;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** What a snapshot's metadata says, and its files. */
public final class SnapshotViewModel {
  public record Fact(String name, String value) {}

  private final Context context;
  private final Job loading;
  private final ObservableList<Fact> facts = FXCollections.observableArrayList();
  private final ObjectProperty<List<TableFile>> files = new SimpleObjectProperty<>(List.of());
  private final StringProperty filesPlaceholder = new SimpleStringProperty("");

  public SnapshotViewModel(Context context) {
    this.context = context;
    this.loading = context.newJob();
  }

  public void show(Version version, History history) {
    Snapshot snapshot = version.snapshot();
    facts.setAll(snapshot == null ? List.of() : factsOf(snapshot, history));
    files.set(List.of());
    filesPlaceholder.set(Texts.of("common.loading"));
    loading.start(
        progress -> version.contents().files(),
        found -> {
          files.set(found);
          filesPlaceholder.set(Texts.of("snapshot.noFiles"));
        },
        failure -> filesPlaceholder.set(failure.getMessage()));
  }

  public ObservableList<Fact> facts() {
    return facts;
  }

  public ObservableValue<List<TableFile>> files() {
    return files;
  }

  public ObservableValue<String> filesPlaceholder() {
    return filesPlaceholder;
  }

  public void copy(String text) {
    context.host().copy(text);
  }

  private List<Fact> factsOf(Snapshot snapshot, History history) {
    List<Fact> found = new ArrayList<>();
    BiConsumer<String, @Nullable Object> add =
        (name, value) -> {
          if (value != null) {
            found.add(new Fact(name, value.toString()));
          }
        };
    snapshot.warnings().forEach(warning -> add.accept(Texts.of("snapshot.warning"), warning));
    add.accept(Texts.of("snapshot.intermediate"), snapshot.intermediate());
    add.accept(Texts.of("snapshot.id"), snapshot.id());
    add.accept(Texts.of("snapshot.time"), Times.exact(snapshot.time(), context.zone()));
    add.accept(Texts.of("snapshot.operation"), snapshot.describe());
    add.accept(Texts.of("snapshot.reason"), snapshot.reason().orElse(null));
    add.accept(
        Texts.of("snapshot.writer"),
        requireNonNullElse(snapshot.writer(), Texts.of("snapshot.unnamed")));
    add.accept(Texts.of("snapshot.branch"), snapshot.branch());
    history
        .refsAt(snapshot.id())
        .forEach(
            ref ->
                add.accept(
                    ref.isBranch() ? Texts.of("snapshot.headOf") : Texts.of("snapshot.tag"),
                    ref.name()));
    add.accept(Texts.of("snapshot.parent"), snapshot.parent());
    new TreeMap<>(snapshot.summary()).forEach(add);
    return found;
  }
}
