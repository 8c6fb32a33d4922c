package dev.varve.model.format.paimon.metadata;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.MetadataJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.Snapshot;
import org.apache.paimon.schema.TableSchema;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One branch, read whole. Each numbers its snapshots and schemas anew. */
public final class Branch {
  private static final Logger LOG = LoggerFactory.getLogger(Branch.class);
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * @param json has the fields that this version of the library does not know, too
   */
  public record Stored(Snapshot snapshot, JsonNode json) {}

  private final BranchFiles files;
  private final NavigableMap<Long, Stored> live = new TreeMap<>();
  private final NavigableMap<Long, Stored> known = new TreeMap<>();
  private final Map<String, Long> tags = new TreeMap<>();
  private final Map<Long, TableSchema> schemas = new HashMap<>();
  private final List<String> damage = new ArrayList<>();

  Branch(PaimonFolder folder, BranchFiles files) {
    this.files = files;
    Folders.fetchAhead(
        folder.path(), files.snapshots().stream().map(id -> folder.snapshotFile(name(), id)));
    for (long id : files.schemas()) {
      read(folder.schemaFile(name(), id), id == files.latestSchema(), TableSchema::fromJson)
          .ifPresent(schema -> schemas.put(id, schema));
    }
    for (long id : files.snapshots()) {
      read(folder.snapshotFile(name(), id), id == files.newest(), this::parse)
          .ifPresent(snapshot -> live.put(id, snapshot));
    }
    known.putAll(live);
    List<Long> listed = files.snapshots();
    IntStream.range(1, listed.size())
        .filter(i -> listed.get(i - 1) + 1 < listed.get(i))
        .forEach(
            i -> damage.add(folder.snapshotFile(name(), listed.get(i - 1) + 1) + " is missing."));
    for (String tag : files.tags()) {
      read(folder.tagFile(name(), tag), false, this::parse)
          .ifPresent(
              tagged -> {
                tags.put(tag, tagged.snapshot().id());
                known.putIfAbsent(tagged.snapshot().id(), tagged);
              });
    }
  }

  public String name() {
    return files.name();
  }

  /** The snapshots that have not expired. */
  public NavigableMap<Long, Stored> live() {
    return live;
  }

  /** Those, and the ones that only a tag still holds. */
  public NavigableMap<Long, Stored> known() {
    return known;
  }

  public Map<String, Long> tags() {
    return tags;
  }

  /** Files that were left out because they cannot be read. */
  List<String> damage() {
    return damage;
  }

  public Optional<Snapshot> head() {
    return Optional.ofNullable(live.lastEntry()).map(entry -> entry.getValue().snapshot());
  }

  public Snapshot snapshot(long id) {
    return requireNonNull(known.get(id)).snapshot();
  }

  public TableSchema schema(long id) {
    return Optional.ofNullable(schemas.get(id))
        .orElseThrow(
            () ->
                new VarveException(
                    "The file schema-" + id + " of branch " + name() + " is missing or damaged.",
                    "Restore it from a backup."));
  }

  public TableSchema latestSchema() {
    return schema(files.latestSchema());
  }

  /** The snapshot of main that this branch's first is, with the same manifests and files. */
  public Optional<Long> sharedSnapshot(Branch main) {
    return Optional.ofNullable(known.firstEntry())
        .map(first -> first.getValue().snapshot())
        .filter(first -> !equals(main) && main.isKnown(first.id(), first.deltaManifestList()))
        .map(Snapshot::id);
  }

  /** Numbers repeat between branches, and after Paimon's own rollback. Manifests do not. */
  boolean isKnown(long id, String deltaManifestList) {
    return known.containsKey(id) && snapshot(id).deltaManifestList().equals(deltaManifestList);
  }

  /** For a write that removes files. A branch that is made from a tag gets a copy of that. */
  public Optional<String> sharedFilesWarning() {
    return Optional.ofNullable(known.firstEntry())
        .filter(
            first ->
                !name().equals(Ref.MAIN)
                    && tags.containsValue(first.getKey())
                    && RelinkMark.read(first.getValue().snapshot()).isEmpty())
        .map(
            first ->
                "This branch began with main's own files. As after any overwrite, expiring it can"
                    + " delete some that main still has.");
  }

  public SnapshotId id(long number) {
    return new SnapshotId(name(), number);
  }

  private Stored parse(String text) {
    try {
      Snapshot snapshot = Snapshot.fromJson(text);
      schema(snapshot.schemaId());
      return new Stored(snapshot, JSON.readTree(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * @param essential whether the branch's present state is unknown without it
   */
  private <T> Optional<T> read(Path file, boolean essential, Function<String, T> parser) {
    try {
      return Optional.of(parser.apply(MetadataJson.read(file).toString()));
    } catch (IOException | RuntimeException e) {
      RemoteException.rethrowIfBehind(e);
      VarveException failure =
          VarveException.explain(
              e, "Cannot read " + file, "If it is being written or copied, try again.");
      if (essential) {
        throw failure;
      }
      LOG.warn("{} is left out of the history", file, e);
      // Expiry may have removed it since the folder was listed.
      if (!(e instanceof NoSuchFileException)) {
        damage.add(
            failure.problem().contains(file.toString())
                ? failure.problem()
                : file.getFileName() + ": " + failure.problem());
      }
      return Optional.empty();
    }
  }

  public String undoWindow() {
    CoreOptions options = CoreOptions.fromMap(latestSchema().options());
    return "Undo works until the next commit. After that the current snapshot expires as usual: by"
        + " this table's settings, once it is "
        + Words.span(options.snapshotTimeRetain())
        + " old and not among the last "
        + options.snapshotNumRetainMin()
        + ".";
  }

  /** Whether this is a name that Varve gave the tag on main from which it made this branch. */
  public boolean isBaseTag(String tag) {
    return tag.matches("base-of-" + Pattern.quote(name()) + "_*");
  }
}
