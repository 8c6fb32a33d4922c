package dev.varve.views.grid;

import dev.varve.model.api.scan.Relation;
import dev.varve.model.ops.export.Export;
import dev.varve.model.ops.export.ExportFormat;
import dev.varve.model.query.rows.Query;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Host;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import java.util.Arrays;
import java.util.List;

/** Writes rows to a file of the user's choice. */
public final class Exports {
  private Exports() {}

  /** One action for each kind of file. */
  public static List<Action> offers(
      Relation rows, Query query, String fileStem, Job job, Context context) {
    return Arrays.stream(ExportFormat.values())
        .map(
            format ->
                Action.of(
                    format.label() + "…",
                    () ->
                        context
                            .host()
                            .chooseFileToSave(
                                fileStem, new Host.FileKind(format.label(), format.extension()))
                            .ifPresent(
                                file ->
                                    job.start(
                                        progress -> {
                                          Export.of(rows, query, progress)
                                              .toFile(format.writer(), file);
                                          return Texts.of("grid.exported", file);
                                        },
                                        context::tell,
                                        context::report))))
        .toList();
  }
}
