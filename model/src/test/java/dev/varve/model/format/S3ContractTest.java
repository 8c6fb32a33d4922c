package dev.varve.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.catalog.Catalogs;
import dev.varve.model.catalog.Home;
import dev.varve.model.servers.Mirrored;
import dev.varve.model.servers.Seaweed;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The same contract for tables on S3. */
@Tag("servers")
class S3ContractTest extends ContractTest {
  S3ContractTest(Fixture.Format format) {
    super(format);
  }

  @Override
  Fixture create(Fixture.Format kind) {
    return new Mirrored(super.create(kind), Seaweed.newFolder().resolve("t"));
  }

  @Override
  @Test
  void aReadOnlyFolderIsRefused() throws IOException {
    Catalogs catalogs =
        new Home(root)
            .with(
                "lake",
                Connection.Type.FOLDER,
                Home.plus(
                    Seaweed.settings(Seaweed.endpoint(), "reader"),
                    Setting.WAREHOUSE,
                    table.folder().getParent()));
    var before = Read.fingerprint(table.folder());

    assertThatThrownBy(() -> Rollbacks.commit(catalogs.open("lake:t", List.of()), good))
        .hasMessageContaining("denies access");
    assertThat(Read.fingerprint(table.folder())).isEqualTo(before);
  }
}
