package dev.varve.model.format.paimon.write;

import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.write.PartlyWrittenException;
import dev.varve.model.format.paimon.metadata.Branch;
import dev.varve.model.format.paimon.metadata.GuardTag;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import dev.varve.model.format.paimon.metadata.PaimonMark;
import dev.varve.model.format.paimon.read.PaimonVersions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.paimon.Snapshot;

/** The steps that follow a rollback's snapshot. */
public record RollbackEnding(PaimonVersions table, PaimonFolder folder) {

  /**
   * The schema comes last, so that a crash leaves the old rows under the newer schema, which reads.
   */
  static void complete(PaimonFolder folder, Branch branch, Snapshot rollback) throws Exception {
    missingGuard(branch, rollback).ifPresent(guard -> folder.tag(rollback, guard.name()));
    Optional<SchemaRestore> schema = missingSchema(branch, rollback);
    if (schema.isPresent()) {
      schema.get().write(folder);
    }
  }

  List<MaintenanceStep> unfinished(Collection<Branch> branches) {
    List<MaintenanceStep> steps = new ArrayList<>();
    for (Branch branch : branches) {
      for (Branch.Stored stored : branch.live().values()) {
        Snapshot rollback = stored.snapshot();
        boolean guardMissing =
            missingGuard(branch, rollback)
                .filter(guard -> branch.tags().containsKey(guard.partner().name()))
                .isPresent();
        String missing =
            missingSchema(branch, rollback).isPresent()
                ? "restoring the schema"
                : guardMissing ? "setting its second guard tag" : null;
        if (missing != null) {
          steps.add(
              new MaintenanceStep(
                  branch.name(),
                  "The rollback in snapshot "
                      + rollback.id()
                      + " of "
                      + branch.name()
                      + " stopped before "
                      + missing
                      + ".",
                  () -> finish(branch, rollback)));
        }
      }
    }
    return steps;
  }

  private void finish(Branch branch, Snapshot rollback) {
    folder.access().requireWritable();
    table.requireUnchanged();
    try {
      complete(folder, branch, rollback);
    } catch (Exception e) {
      throw new PartlyWrittenException(branch.id(rollback.id()), e);
    }
  }

  private static Optional<GuardTag> missingGuard(Branch branch, Snapshot rollback) {
    return PaimonMark.read(rollback)
        .filter(mark -> branch.name().equals(Ref.MAIN))
        .flatMap(mark -> mark.guardOn(rollback.id()))
        .filter(guard -> !branch.tags().containsKey(guard.name()));
  }

  /** Once anyone has changed the schema again or written under it, it is theirs. */
  static Optional<SchemaRestore> missingSchema(Branch branch, Snapshot rollback) {
    return PaimonMark.read(rollback)
        .filter(
            mark ->
                mark.previousSchema() == branch.latestSchema().id()
                    && branch.live().higherKey(rollback.id()) == null)
        .map(mark -> new SchemaRestore(branch, branch.schema(rollback.schemaId())))
        .filter(SchemaRestore::isNeeded);
  }
}
