package dev.varve.model.ops.repair;

import dev.varve.model.Progress;
import dev.varve.model.api.Table;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.Plan;
import java.time.ZoneId;
import java.util.Set;

/** What a user asks of an insert or a repair. It can be planned again when the table has moved. */
public interface WriteRequest {
  String branch();

  /** Writes nothing. The caller closes the plan. */
  Plan<WritePreview> plan(Table table, Set<Consent> consents, ZoneId zone, Progress progress);
}
