package dev.varve.model.ops.repair;

import dev.varve.model.Progress;
import dev.varve.model.api.Table;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.Plan;
import dev.varve.model.query.sql.InsertQuery;
import java.time.ZoneId;
import java.util.Set;

/** An INSERT, whose query runs anew each time that it is planned. */
public record InsertRequest(InsertQuery query) implements WriteRequest {
  @Override
  public String branch() {
    return query.branch();
  }

  @Override
  public Plan<WritePreview> plan(
      Table table, Set<Consent> consents, ZoneId zone, Progress progress) {
    InsertPlanner planner = new InsertPlanner(table, branch(), zone, progress);
    InsertQuery.Result given = query.run(table, zone, progress);
    try {
      return planner.plan(given, consents);
    } catch (RuntimeException | OutOfMemoryError e) {
      given.rows().close();
      throw e;
    }
  }
}
