package dev.varve.model.format.delta;

import dev.varve.model.format.TableFormat;
import dev.varve.model.storage.Folders;
import dev.varve.model.table.Access;
import dev.varve.model.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/** Delta Lake tables in a folder. */
public final class DeltaFormat implements TableFormat {
  @Override
  public String signature() {
    return "a Delta table (a folder \"_delta_log\" with numbered commits)";
  }

  @Override
  public boolean isTable(Path folder) {
    return Folders.has(folder.resolve(DeltaLog.FOLDER), DeltaLog::isLogFile);
  }

  @Override
  public Table open(Path folder, Path named, Access access) {
    return new DeltaTable(new DeltaLog(folder, access), named);
  }

  @Override
  public Path samplePath() {
    return Path.of("iot.db", "readings");
  }

  @Override
  public void writeSample(Path folder, Path finalFolder, Instant now) throws IOException {
    new ReadingsSample(new DeltaLog(folder, Access.PLAIN), now).write();
  }
}
