package dev.varve.model.format.paimon;

import dev.varve.model.format.TableFormat;
import dev.varve.model.storage.Folders;
import dev.varve.model.table.Access;
import dev.varve.model.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/** Apache Paimon tables in a folder. */
public final class PaimonFormat implements TableFormat {
  @Override
  public String signature() {
    return "a Paimon table (a folder \"schema\" with files like schema-0)";
  }

  /** A branch's folder looks like a table, and belongs to the one above it. */
  @Override
  public boolean isTable(Path folder) {
    return Folders.has(folder.resolve("schema"), name -> name.matches("schema-\\d+"))
        && !folder.endsWith(
            "branch/branch-" + String.valueOf(folder.getFileName()).replaceFirst("^branch-", ""));
  }

  @Override
  public Table open(Path folder, Path named, Access access) {
    return new PaimonTable(new PaimonFolder(folder, access), named);
  }

  @Override
  public Path samplePath() {
    return Path.of("crm.db", "customers");
  }

  @Override
  public void writeSample(Path folder, Path finalFolder, Instant now) throws IOException {
    try {
      new CustomersSample(new PaimonFolder(folder, Access.PLAIN), now).write();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
