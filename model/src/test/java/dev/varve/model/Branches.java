package dev.varve.model;

import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.write.RefChange;
import java.nio.file.Path;
import java.util.Set;

/** Makes branches as the window does. */
public final class Branches {
  private Branches() {}

  /** At the head of main. */
  public static void create(Path folder, String name) {
    Table table = Tables.open(folder);
    SnapshotId head = table.history().head(Ref.MAIN).orElseThrow().id();
    table
        .writer()
        .planRef(new RefChange(new Ref(name, Ref.Kind.BRANCH, head), false), Set.of())
        .commit();
  }
}
