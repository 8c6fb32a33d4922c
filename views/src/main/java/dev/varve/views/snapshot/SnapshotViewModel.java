package dev.varve.views.snapshot;

import static dev.varve.views.common.Derived.derive;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.varve.model.Times;
import dev.varve.model.Words;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.check.MissingFiles;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What a snapshot's metadata says, and its files. */
public final class SnapshotViewModel {
  public record Fact(String name, String value) {}

  public enum Listing {
    FILES,
    PARTITIONS
  }

  private record Lines(List<FileLine> files, List<FileLine> partitions, int missing) {
    static final Lines NONE = new Lines(List.of(), List.of(), 0);

    static Lines of(List<TableFile> files, Set<TableFile> gone) {
      Map<String, List<TableFile>> byPartition =
          files.stream()
              .filter(file -> !file.partition().isEmpty())
              .collect(groupingBy(TableFile::partition, TreeMap::new, Collectors.toList()));
      return new Lines(
          files.stream()
              .map(file -> FileLine.of(file, gone.contains(file)))
              .sorted(Comparator.comparingLong(FileLine::missing).reversed())
              .toList(),
          byPartition.entrySet().stream()
              .map(entry -> FileLine.ofPartition(entry.getKey(), entry.getValue(), gone))
              .toList(),
          gone.size());
    }
  }

  private static final int MOST_PARTITIONS_UNASKED = 20;

  private final Context context;
  private final ObjectProperty<Optional<Action>> look =
      new SimpleObjectProperty<>(Optional.empty());
  private final Job loading;
  private final ObjectProperty<List<Fact>> facts = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Lines> lines = new SimpleObjectProperty<>(Lines.NONE);
  private final ObjectProperty<Listing> chosen = new SimpleObjectProperty<>(Listing.FILES);
  private final StringProperty placeholder = new SimpleStringProperty("");
  private final StringProperty warning = new SimpleStringProperty("");

  public SnapshotViewModel(Context context) {
    this.context = context;
    this.loading = context.newJob();
  }

  public void show(Version version, History history, boolean isRemote) {
    look.set(Optional.empty());
    Snapshot snapshot = version.snapshot();
    facts.set(
        snapshot == null
            ? List.of(new Fact("", Texts.of("snapshot.none")))
            : factsOf(snapshot, history));
    lines.set(Lines.NONE);
    warning.set("");
    placeholder.set(Texts.of("common.loading"));
    loading.start(
        progress -> {
          List<TableFile> files = version.contents().files();
          return Map.entry(files, Lines.of(files, Set.of()));
        },
        found -> {
          lines.set(found.getValue());
          placeholder.set(Texts.of("snapshot.noFiles"));
          // On an object store each folder costs a request.
          if (isRemote && found.getValue().partitions().size() > MOST_PARTITIONS_UNASKED) {
            look.set(
                Optional.of(
                    Action.of(
                        Texts.of("snapshot.look"), () -> markMissing(version, found.getKey()))));
          } else {
            markMissing(version, found.getKey());
          }
        },
        failure -> placeholder.set(failure.inOneLine()));
  }

  public ObservableValue<List<Fact>> facts() {
    return facts;
  }

  public ObservableValue<Listing> listing() {
    return derive(this::currentListing, chosen, lines);
  }

  public void choose(Listing listing) {
    chosen.set(listing);
  }

  /** Missing files come first. */
  public ObservableValue<List<FileLine>> lines() {
    return derive(
        () -> currentListing() == Listing.FILES ? lines.get().files() : lines.get().partitions(),
        chosen,
        lines);
  }

  public ObservableValue<String> filesTitle() {
    return lines.map(now -> Texts.of("snapshot.files", Words.number(now.files().size())));
  }

  /** Empty for a snapshot without partitions. */
  public ObservableValue<String> partitionsTitle() {
    return lines.map(
        now ->
            now.partitions().isEmpty()
                ? ""
                : Texts.of("snapshot.partitions", Words.number(now.partitions().size())));
  }

  /** That files are missing, or that it cannot be told. */
  public ObservableValue<String> warning() {
    return warning;
  }

  public ObservableValue<String> placeholder() {
    return placeholder;
  }

  public ObservableValue<Optional<Action>> lookForMissing() {
    return look;
  }

  public void close() {
    loading.cancel();
  }

  private Listing currentListing() {
    return lines.get().partitions().isEmpty() ? Listing.FILES : chosen.get();
  }

  private void markMissing(Version version, List<TableFile> files) {
    look.set(Optional.empty());
    loading.start(
        progress -> Lines.of(files, MissingFiles.among(version, files, progress)),
        found -> {
          if (found.missing() > 0) {
            lines.set(found);
            warning.set(Texts.of("snapshot.gone", Texts.count(found.missing(), "file")));
          }
        },
        failure -> warning.set(Texts.of("snapshot.unchecked", failure.problem())));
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
