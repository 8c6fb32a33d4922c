package dev.varve.model.format.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Rollbacks;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.catalog.Catalogs;
import dev.varve.model.catalog.Home;
import dev.varve.model.servers.Loopback;
import dev.varve.model.servers.Seaweed;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GlueCatalogTest extends HttpCatalogContract {
  @AutoClose private GlueStandIn glue;

  @Override
  Catalogs connect() throws Exception {
    glue = new GlueStandIn(tables, jdbcUrl());
    return home.with(
        "c",
        Connection.Type.GLUE,
        Home.plus(
            Seaweed.settings(glue.uri(), "key"), Setting.URI, glue.uri(), Setting.TIMEOUT, 2));
  }

  @Override
  Loopback server() {
    return glue;
  }

  @Override
  boolean isCommit(Loopback.Request request) {
    return request.headers().get("X-Amz-Target").endsWith("UpdateTable");
  }

  @Test
  void glueGetsTheRestoredColumnsAndKeepsTheRest() {
    Rollbacks.commit(open(), good);

    assertThat(glue.lastInput.at("/StorageDescriptor/Columns").findValuesAsText("Type"))
        .containsExactly("int", "string");
    assertThat(glue.lastInput.path("Description").asText()).isEqualTo("kept");
  }
}
