package dev.varve.model.format.paimon.write;

import static java.util.Objects.requireNonNull;

import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.FileChecks;
import dev.varve.model.format.paimon.metadata.Branch;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.Snapshot;
import org.apache.paimon.schema.TableSchema;

/** Why a change to a Paimon branch must not be written. */
final class PaimonRefusals {
  private static final int NEWEST_FILE_VERSION = 3;

  private PaimonRefusals() {}

  /**
   * @param more features in use that rule out this kind of change alone
   */
  static List<Check> of(PaimonFolder folder, Branch branch, List<String> more) {
    TableSchema latest = branch.latestSchema();
    List<String> features = new ArrayList<>();
    int version = Math.max(branch.head().map(Snapshot::version).orElse(0), latest.version());
    if (version > NEWEST_FILE_VERSION) {
      features.add("metadata of version " + version);
    }
    if (!latest
        .options()
        .getOrDefault("metadata.iceberg.storage", "disabled")
        .equalsIgnoreCase("disabled")) {
      features.add("Iceberg compatibility");
    }
    if (CoreOptions.fromMap(latest.options()).isChainTable()) {
      features.add("chained branches");
    }
    features.addAll(more);
    List<Check> refusals = new ArrayList<>();
    if (!features.isEmpty()) {
      refusals.add(
          new Check.Refusal(
              "Varve cannot make this change to a table that uses "
                  + String.join(", ", features)
                  + ".",
              "Use the engine that wrote the table."));
    }
    Stream.of(
            folder.snapshotFile(branch.name(), 0).getParent(),
            folder.branchPath(branch.name()),
            folder.schemaFile(branch.name(), 0).getParent(),
            folder.path().resolve("manifest"))
        .filter(Files::exists)
        .flatMap(path -> FileChecks.readOnly(requireNonNull(path)).stream())
        .limit(1)
        .forEach(refusals::add);
    return refusals;
  }
}
