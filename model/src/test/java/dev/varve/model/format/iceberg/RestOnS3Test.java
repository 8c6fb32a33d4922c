package dev.varve.model.format.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Read;
import dev.varve.model.api.Table;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.catalog.Catalogs;
import dev.varve.model.servers.Seaweed;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The connection has no keys of its own: they come with each table. */
@Tag("servers")
class RestOnS3Test extends CatalogContract {
  @AutoClose private RestServer rest;

  @Override
  Path warehouse() {
    return Seaweed.newFolder();
  }

  @Override
  Catalogs connect() {
    rest = new RestServer(tables);
    rest.vended.putAll(
        Map.of(
            "s3.endpoint",
            Seaweed.endpoint().toString(),
            "client.region",
            "us-east-1",
            "s3.access-key-id",
            "writer",
            "s3.secret-access-key",
            Seaweed.SECRET));
    return home.with(
        "c",
        Connection.Type.REST,
        Map.of(Setting.URI, rest.uri().toString(), Setting.TOKEN, RestServer.TOKEN));
  }

  @Test
  void keysThatHaveExpiredAreAskedForAgain() {
    rest.vended.putAll(
        Map.of("s3.access-key-id", "expired", "s3.session-token-expires-at-ms", "1"));
    Table opened = open();
    rest.vended.putAll(
        Map.of("s3.access-key-id", "reader", "s3.session-token-expires-at-ms", "4102444800000"));

    assertThat(Read.lines(opened.resolve(Read.id(good)))).containsExactly("1|a");
  }
}
