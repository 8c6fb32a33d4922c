package dev.varve.views.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.VarveException;
import dev.varve.model.storage.JsonFile;
import dev.varve.views.common.Context;
import dev.varve.views.common.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The scripts of the SQL tab and its history, kept between runs: see docs/stored-formats.md. Each
 * change is applied to what the files hold then, so that two running copies keep each other's.
 */
public final class ScriptStore {
  static final int MOST_REMEMBERED = 200;
  private static final int FORMAT_VERSION = 1;

  /**
   * @param file empty unless it was opened from one or saved to one
   * @param saved the text that the file had then
   */
  record Saved(String id, String title, String text, String file, String saved) {}

  private final JsonFile scripts;
  private final JsonFile history;
  private final Context context;
  private final Map<String, Optional<Saved>> changed =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final Queue<UnaryOperator<List<String>>> historyChanges = new ConcurrentLinkedQueue<>();

  /** Each script's text as this copy last read or wrote it. */
  private final Map<String, String> known = new HashMap<>();

  private volatile boolean failing;

  public ScriptStore(Path folder, Context context) {
    this.scripts = new JsonFile(folder.resolve("sql-scripts.json"), FORMAT_VERSION);
    this.history = new JsonFile(folder.resolve("sql-history.json"), FORMAT_VERSION);
    this.context = context;
  }

  /** Does I/O. */
  synchronized List<Saved> readScripts() {
    List<Saved> found =
        read(scripts)
            .path("scripts")
            .propertyStream()
            .map(
                entry ->
                    new Saved(
                        entry.getKey(),
                        entry.getValue().path("title").asText(),
                        entry.getValue().path("text").asText(),
                        entry.getValue().path("file").asText(),
                        entry.getValue().path("saved").asText()))
            .toList();
    found.forEach(script -> known.put(script.id(), script.text()));
    return found;
  }

  /** Does I/O. */
  List<String> readHistory() {
    return statements(read(history));
  }

  /** Keeps a script, or with none, forgets it. */
  void put(String id, Optional<Saved> script) {
    changed.put(id, script);
    flushSoon();
  }

  void changeHistory(UnaryOperator<List<String>> change) {
    historyChanges.add(change);
    flushSoon();
  }

  void flushSoon() {
    context
        .tasks()
        .finish(
            this::flush,
            failure -> {
              // Once, and not for each key.
              if (!failing) {
                context.report(failure);
              }
              failing = true;
            });
  }

  /**
   * Keys that are typed during a write are written together by the next, as is what a failed one
   * had. The history comes first, since it takes the text of a tab that is closed.
   */
  private synchronized void flush() {
    while (!historyChanges.isEmpty()) {
      UnaryOperator<List<String>> change = historyChanges.element();
      update(
          history,
          json -> change.apply(statements(json)).forEach(json.putArray("statements")::add));
      historyChanges.remove();
    }
    Map<String, Optional<Saved>> batch;
    synchronized (changed) {
      batch = new LinkedHashMap<>(changed);
    }
    if (!batch.isEmpty()) {
      update(
          scripts,
          json ->
              batch.forEach((id, script) -> write(id, script, json.withObjectProperty("scripts"))));
      batch.forEach(
          (id, script) -> {
            script.ifPresent(kept -> known.put(id, kept.text()));
            changed.remove(id, script);
          });
    }
    failing = false;
  }

  private void write(String id, Optional<Saved> script, ObjectNode all) {
    // Another running copy has edited it: its text stays, as a script of its own.
    if (all.has(id) && !all.get(id).path("text").asText().equals(known.get(id))) {
      all.set(UUID.randomUUID().toString(), all.get(id).deepCopy());
    }
    script.ifPresentOrElse(
        kept ->
            all.withObjectProperty(id)
                .put("title", kept.title())
                .put("text", kept.text())
                .put("file", kept.file())
                .put("saved", kept.saved()),
        () -> all.remove(id));
  }

  private static List<String> statements(JsonNode json) {
    return json.path("statements").valueStream().map(JsonNode::asText).toList();
  }

  private static JsonNode read(JsonFile file) {
    try {
      return file.read()
          .orElseThrow(
              () ->
                  new VarveException(
                      Texts.of("console.damaged", file.path()), Texts.of("console.setAside")));
    } catch (IOException e) {
      throw VarveException.explain(e, Texts.of("console.unreadable", file.path()), "");
    }
  }

  private static void update(JsonFile file, Consumer<ObjectNode> change) {
    try {
      file.update(change);
    } catch (IOException e) {
      throw VarveException.explain(
          e, Texts.of("console.unwritable", file.path()), Texts.of("console.saveInstead"));
    }
  }
}
