package dev.varve.model.api.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.table.Contents;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.Version;
import dev.varve.model.net.Concurrently;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.OutsideTableException;
import dev.varve.model.storage.SafeFiles;
import dev.varve.model.storage.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The checks of a write that look at the disk. */
public final class FileChecks {
  private static final int MOST_NAMED = 3;

  private FileChecks() {}

  public static Optional<Check.Refusal> readOnly(Path folder) {
    return SafeFiles.isWritable(folder)
        ? Optional.empty()
        : Optional.of(
            new Check.Refusal(
                "The folder " + folder + " is read-only.",
                "Get write access to it, or work on a writable copy."));
  }

  /** For just before the commit, since files can go while a preview is open. */
  public static void requirePresent(Version target) {
    requirePresent(requireNonNull(target.snapshot()).id().number(), target.contents());
  }

  public static void requirePresent(long snapshot, Contents contents) {
    if (present(SnapshotId.of(snapshot), contents, new Progress())
        instanceof Check.Refusal refusal) {
      throw refusal.toException();
    }
  }

  public static Check present(Version version, Progress progress) {
    return present(requireNonNull(version.snapshot()).id(), version.contents(), progress);
  }

  private static Check present(SnapshotId target, Contents contents, Progress progress) {
    String remedy = "Choose another snapshot, or restore the files from a backup.";
    List<Path> needed;
    try {
      needed = contents.neededFiles().stream().distinct().toList();
    } catch (RemoteException e) {
      throw e;
    } catch (VarveException e) {
      return new Check.Refusal(
          "Snapshot " + target + " cannot be restored. " + e.problem(),
          e instanceof OutsideTableException ? e.remedy() : remedy);
    }
    List<Path> missing =
        needed.stream().anyMatch(file -> Store.of(file).isRemote())
            ? Concurrently.filter(needed, file -> isGone(file, progress))
            : needed.stream().filter(file -> isGone(file, progress)).toList();
    if (missing.isEmpty()) {
      return new Check.Passed(
          "Every data and metadata file of snapshot " + target.brief() + " is present.");
    }
    String names =
        missing.stream().limit(MOST_NAMED).map(Path::toString).collect(joining(", "))
            + (missing.size() > MOST_NAMED ? " and more" : "");
    return new Check.Refusal(
        "Snapshot "
            + target
            + " cannot be restored: it has "
            + Words.count(missing.size(), "missing, empty or truncated file")
            + ": "
            + names
            + ".",
        remedy);
  }

  private static boolean isGone(Path file, Progress progress) {
    progress.check();
    return !Store.of(file).holdsNow(file);
  }
}
