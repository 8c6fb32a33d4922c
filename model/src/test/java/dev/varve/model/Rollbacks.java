package dev.varve.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.Consent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Short ways for tests to roll back. */
public final class Rollbacks {
  private Rollbacks() {}

  public static RollbackPlan plan(Path table, RollbackRequest request) {
    return Tables.open(table).writer().planRollback(request, new Progress());
  }

  public static RollbackPlan plan(Path table, long target, Consent... consents) {
    return plan(table, RollbackRequest.to(Read.id(target)).with(Set.of(consents)));
  }

  /** Gives the new snapshot. */
  public static long to(Path table, long target, Consent... consents) {
    return plan(table, target, consents).commit(CommitOptions.NONE).snapshot().number();
  }

  public static long undo(Path table) {
    return plan(table, RollbackRequest.undo()).commit(CommitOptions.NONE).snapshot().number();
  }

  /** Asserts that the rollback is refused in these words, and that trying it writes nothing. */
  public static void assertRefused(Path table, RollbackRequest request, String... words)
      throws IOException {
    var before = Read.fingerprint(table);
    assertThatThrownBy(() -> plan(table, request).commit(CommitOptions.NONE))
        .isInstanceOf(VarveException.class)
        .hasMessageContainingAll(words);
    assertThat(Read.fingerprint(table)).isEqualTo(before);
  }

  public static void assertRefused(Path table, long target, String... words) throws IOException {
    assertRefused(table, RollbackRequest.to(Read.id(target)), words);
  }

  public static RollbackPlan plan(Table table, long target) {
    return table.writer().planRollback(RollbackRequest.to(Read.id(target)), new Progress());
  }

  public static long commit(Table table, long target) {
    return plan(table, target).commit(CommitOptions.NONE).snapshot().number();
  }
}
