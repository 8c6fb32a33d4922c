package dev.varve.model.api.rollback;

import dev.varve.model.Times;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.write.Consent;
import java.time.ZoneId;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of a rollback.
 *
 * @param target null to undo the write by Varve that is the branch's head
 * @param zone the zone in which the preview writes times
 */
public record RollbackRequest(
    String branch, @Nullable Selector target, Set<Consent> consents, ZoneId zone) {
  public RollbackRequest {
    consents = Set.copyOf(consents);
  }

  public static RollbackRequest to(Selector target) {
    return new RollbackRequest(Ref.MAIN, target, Set.of(), Times.UTC);
  }

  public static RollbackRequest undo() {
    return new RollbackRequest(Ref.MAIN, null, Set.of(), Times.UTC);
  }

  public RollbackRequest on(String otherBranch) {
    return new RollbackRequest(otherBranch, target, consents, zone);
  }

  public RollbackRequest with(Set<Consent> given) {
    return new RollbackRequest(branch, target, given, zone);
  }

  public RollbackRequest in(ZoneId otherZone) {
    return new RollbackRequest(branch, target, consents, otherZone);
  }

  public boolean isUndo() {
    return target == null;
  }
}
