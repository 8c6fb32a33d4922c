package dev.varve.model.ops.findings;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.VarveException;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.storage.JsonFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** The findings that the user has marked as expected: see docs/stored-formats.md. */
public final class Expectations {
  private static final int FORMAT_VERSION = 1;

  private final JsonFile file;

  public Expectations(Path path) {
    this.file = new JsonFile(path, FORMAT_VERSION);
  }

  Set<String> of(TableInfo table) {
    try {
      return file.read().stream()
          .flatMap(json -> json.path("tables").path(keyOf(table)).propertyStream())
          .map(Map.Entry::getKey)
          .collect(toSet());
    } catch (IOException e) {
      throw VarveException.explain(e, "Cannot read " + file.path(), "");
    }
  }

  public void set(TableInfo table, Finding finding, boolean expected) {
    try {
      file.update(
          json -> {
            ObjectNode marks = json.withObjectProperty("tables").withObjectProperty(keyOf(table));
            if (expected) {
              marks.put(finding.id(), finding.headline());
            } else {
              marks.remove(finding.id());
            }
          });
    } catch (IOException e) {
      throw VarveException.explain(e, "Cannot write " + file.path(), "");
    }
  }

  /** The folder, so that a mark holds whichever way the table is opened. */
  private static String keyOf(TableInfo table) {
    return table.folder().toString();
  }
}
