package dev.varve.model.ops.findings.summary;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Selector;
import dev.varve.model.net.RemoteException;
import dev.varve.model.ops.diff.CommitPlanner;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each commit's net change: from the cache, by reading within a budget, or from metadata. */
public final class Summaries implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Summaries.class);
  private static final long BYTES_A_ROW_IF_UNKNOWN = 100;

  /** No commit takes more of the budget than this, so that the others get their turn. */
  private static final int SHARES_OF_THE_BUDGET = 4;

  private final ReadableTable table;
  private final Set<Integer> key;
  private final SummaryCache cache;
  private final long budget;
  private final List<BranchCommit> commits;
  private @Nullable CommitPlanner planner;
  private long spent;

  /**
   * @param budget in bytes of data files
   */
  public Summaries(
      ReadableTable table,
      List<BranchCommit> commits,
      Set<Integer> key,
      SummaryCache cache,
      long budget) {
    this.table = table;
    this.commits = commits;
    this.key = key;
    this.cache = cache;
    this.budget = budget;
  }

  /** The bytes of the files that were read, as far as metadata tells. */
  public long bytesRead() {
    return spent;
  }

  public NetChange of(BranchCommit commit, Progress progress) {
    if (commit.before() == null && !commit.commit().first().beginsTheTable()) {
      return NetChange.NONE;
    }
    String name = SummaryCache.keyOf(table.info(), commit, key);
    Optional<NetChange> known = cache.get(name);
    try {
      NetChange change = known.orElseGet(() -> read(commit, progress));
      if (known.isEmpty() && change.whole()) {
        cache.put(name, change);
      }
      return change;
    } catch (RemoteException e) {
      throw e;
    } catch (VarveException e) {
      // Expiry and VACUUM leave commits whose files are gone.
      LOG.warn("Cannot read the change of snapshot {}", commit.after().id(), e);
      return NetChange.unread(commit);
    }
  }

  @Override
  public void close() {
    if (spent > 0) {
      cache.trim();
    }
  }

  private NetChange read(BranchCommit commit, Progress progress) {
    if (spent >= budget) {
      return NetChange.unread(commit);
    }
    DiffPlan plan = planOf(commit, progress);
    long allowed = Math.min(budget - spent, budget / SHARES_OF_THE_BUDGET);
    long bytesARow =
        commit.after().figures().bytes() == null
            ? BYTES_A_ROW_IF_UNKNOWN
            : Math.max(1, commit.after().figures().bytes() / Math.max(1, commit.rowsAfter()));
    long bytes = plan.rowsToRead() * bytesARow;
    if (bytes <= allowed) {
      spent += bytes;
      return new Netting(plan, key).read(progress);
    }
    // Of a rewrite, some files would not cancel as all do.
    long every = bytes / Math.max(1, allowed) + 1;
    if (!plan.onlyBefore().isEmpty() || every > plan.onlyAfter().size()) {
      return NetChange.unread(commit);
    }
    List<FileSplit> some =
        IntStream.range(0, plan.onlyAfter().size())
            .filter(i -> i % every == 0)
            .mapToObj(plan.onlyAfter()::get)
            .toList();
    spent += Scans.estimate(some).value() * bytesARow;
    Sample part =
        new Netting(new DiffPlan(plan.before(), plan.after(), List.of(), some), key)
            .read(progress)
            .added();
    double scale = (double) plan.rowsToRead() / (double) Math.max(1, part.rows());
    List<Sample.Cells> columns =
        part.columns().stream()
            .map(
                cells ->
                    new Sample.Cells(
                        cells.leaf(),
                        Math.round((double) cells.nulls() * scale),
                        cells.values(),
                        cells.words()))
            .toList();
    return new NetChange(
        new Sample(plan.rowsToRead(), 0, part.hashes(), new long[0], columns),
        Sample.unread(0),
        0,
        Map.of(),
        false);
  }

  private DiffPlan planOf(BranchCommit commit, Progress progress) {
    if (planner == null) {
      planner =
          new CommitPlanner(
              table,
              commits.stream().map(BranchCommit::commit).toList(),
              snapshot -> table.resolve(Selector.of(snapshot.id())),
              progress);
    }
    return planner.plan(commit.commit());
  }
}
