package dev.varve.model.format.iceberg;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.varve.model.Rollbacks;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.OutcomeUnknownException;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.servers.Loopback;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a catalog behind HTTP must do when its commit goes wrong. */
abstract class HttpCatalogContract extends CatalogContract {
  abstract Loopback server();

  abstract boolean isCommit(Loopback.Request request);

  @ParameterizedTest
  @CsvSource({
    "500, true, ''",
    "0, true, ''",
    "409, true, ''",
    "503, false, not certain",
    "0, false, not certain",
    "403, false, denies access"
  })
  void afterAFailedCommitVarveLooksAndNeverSendsItAgain(int status, boolean arrives, String verdict)
      throws IOException {
    server()
        .fail(
            this::isCommit,
            (request, real) -> {
              if (arrives) {
                real.answer(request);
              }
              return status == 0 ? Loopback.Answer.never() : Loopback.Answer.of(status, "{}");
            });

    Throwable failure = catchThrowable(() -> Rollbacks.commit(open(), good));

    assertThat(failure == null ? "" : failure.getMessage()).contains(verdict);
    assertThat(failure == null).isEqualTo(arrives);
    assertThat(server().requests).filteredOn(this::isCommit).hasSize(1);
    assertThat(table.libraryLines()).containsExactly(arrives ? "1|a" : "9|z|x");
  }

  @ParameterizedTest
  @ValueSource(ints = {409, 500})
  void aCommitThatArrivesAfterItWasGivenUpFindsItsFiles(int status) throws IOException {
    List<Runnable> late = new CopyOnWriteArrayList<>();
    server()
        .fail(
            this::isCommit,
            (request, real) -> {
              late.add(() -> real.answer(request));
              return Loopback.Answer.of(status, "{}");
            });
    assertThatThrownBy(() -> Rollbacks.commit(open(), good))
        .isInstanceOf(OutcomeUnknownException.class);

    late.get(0).run();

    assertThat(table.libraryLines()).containsExactly("1|a");
  }

  @Test
  void whatAnotherWriterDoesAtTheLastMomentStopsTheCommit() throws IOException {
    long second = table.append(row(8, "y", "w"));
    for (Runnable other :
        List.<Runnable>of(
            () -> table.addColumn("more"),
            () -> table.append(row(7, "x", "v", "u")),
            () -> table.table().expireSnapshots().expireSnapshotId(bad).commit())) {
      RollbackPlan plan = Rollbacks.plan(open(), bad);
      server()
          .fail(
              this::isCommit,
              (request, real) -> {
                other.run();
                return real.answer(request);
              });
      assertThatThrownBy(() -> plan.commit(CommitOptions.NONE))
          .isInstanceOf(TableMovedException.class);
    }
    assertThat(table.table().currentSnapshot().parentId()).isEqualTo(second);
    assertThat(table.libraryLines()).hasSize(3);
  }
}
