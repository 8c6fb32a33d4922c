package dev.varve.model.ops.findings;

import dev.varve.model.Progress;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.ops.diff.Keys;
import dev.varve.model.ops.findings.rules.Baseline;
import dev.varve.model.ops.findings.rules.Load;
import dev.varve.model.ops.findings.summary.BranchCommit;
import dev.varve.model.ops.findings.summary.Summaries;
import dev.varve.model.ops.findings.summary.SummaryCache;
import dev.varve.model.storage.Store;
import dev.varve.model.types.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks a branch's commits against those before them. It reads, and writes only to its cache. */
public record Checker(SummaryCache cache, Expectations expectations) {
  public static final int MOST_COMMITS = 300;
  public static final long LOCAL_BUDGET = 8_000_000_000L;
  public static final long REMOTE_BUDGET = 200_000_000L;

  /**
   * @param key empty for the table's own, or a column named like one
   * @param budget how many bytes of data files may be read; with 0, only metadata and the cache are
   */
  public record Request(String branch, Set<Integer> key, long budget, Instant now) {}

  public static long budgetFor(TableInfo table) {
    return Store.of(table.folder()).isRemote() ? REMOTE_BUDGET : LOCAL_BUDGET;
  }

  public Checkup check(Table opened, Request request, Progress progress) {
    Table table = opened.whole();
    Selectors.requireBranch(table.history(), request.branch());
    List<BranchCommit> all = BranchCommit.on(table.history(), request.branch());
    List<BranchCommit> commits = all.subList(Math.max(0, all.size() - MOST_COMMITS), all.size());
    Schema schema = table.currentSchema(request.branch());
    Set<Integer> key = keyOf(request, schema);
    List<Load> loads = new ArrayList<>();
    long bytesRead;
    try (Summaries summaries = new Summaries(table, commits, key, cache, request.budget())) {
      // Newest first, so that those are the ones which the budget covers.
      for (int i = commits.size() - 1; i >= 0; i--) {
        progress.check();
        loads.add(new Load(i, commits.get(i), summaries.of(commits.get(i), progress)));
      }
      bytesRead = summaries.bytesRead();
    }
    Collections.reverse(loads);
    return new Checkup(
        commits.size(),
        (int) loads.stream().filter(load -> !load.change().whole()).count(),
        all.size() - commits.size(),
        loads.stream().filter(Load::brings).count() < Baseline.FEWEST + 2,
        bytesRead,
        new Judge(key, expectations.of(table.info()))
            .findings(loads, table.history(), schema, request.now(), progress));
  }

  private static Set<Integer> keyOf(Request request, Schema schema) {
    return Stream.of(
            request.key(),
            Keys.declared(schema, schema),
            Keys.suggested(schema, schema).map(column -> Set.of(column.id())).orElse(Set.of()))
        .filter(key -> !key.isEmpty())
        .findFirst()
        .orElse(Set.of());
  }
}
