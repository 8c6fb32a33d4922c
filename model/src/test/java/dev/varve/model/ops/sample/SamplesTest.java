package dev.varve.model.ops.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.types.SchemaDiff;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesTest {
  @TempDir Path folder;

  @Test
  void theOrdersTellTheirStoryAndWarnOfTheNightlyJob() {
    Path orders = folder.resolve("sales.db/orders");
    assertThat(Samples.write(folder, Instant.now())).contains(orders);
    Table table = Tables.open(orders);
    History history = table.history();
    Snapshot bad = history.head("main").orElseThrow();

    assertThat(table.info().notices()).isEmpty();
    assertThat(history.refs()).extracting(Ref::name).containsExactly("audited", "dev", "main");
    assertThat(SchemaDiff.between(history.snapshots().get(0).schema(), bad.schema()).tally())
        .isEqualTo("1 added · 1 dropped · 1 renamed · 1 retyped");
    assertThat(Rollbacks.plan(orders, bad.parent().number()).preview().warnings())
        .anyMatch(
            text ->
                text.contains(
                    "a commit every day, last at 02:00 UTC, written by Sample loader"
                        + " (nightly-orders)"));
  }

  @Test
  void aJobThatStoppedLongAgoIsNoWarningAndWritingAgainChangesNothing() throws IOException {
    Samples.write(folder, Instant.now().minus(Duration.ofDays(30)));
    Path orders = folder.resolve("sales.db/orders");
    var before = Read.fingerprint(folder);

    Samples.write(folder, Instant.now());

    assertThat(Read.fingerprint(folder)).isEqualTo(before);
    assertThat(
            Rollbacks.plan(orders, RollbackRequest.to(new Selector.Tag("audited")))
                .preview()
                .warnings())
        .noneMatch(text -> text.contains("a commit every"));
  }
}
