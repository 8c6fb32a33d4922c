package dev.varve.model.format.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.catalog.Catalogs;
import dev.varve.model.catalog.NewConnection;
import dev.varve.model.servers.Postgres;
import java.net.URLEncoder;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class PostgresCatalogTest extends CatalogContract {
  private static final String PASSWORD = URLEncoder.encode(Postgres.PASSWORD, UTF_8);

  private String database;

  @Override
  String jdbcUrl() throws Exception {
    database = Postgres.newDatabase();
    return "jdbc:postgresql://" + database + "?user=varve&password=" + PASSWORD;
  }

  @Override
  Catalogs connect() {
    return home.with(
        "c",
        Connection.Type.SQL,
        Map.of(Setting.URI, "postgresql+psycopg2://varve:" + PASSWORD + "@" + database));
  }

  @Test
  void eachFailureHasItsOwnWords() {
    assertThat(home.file()).content().doesNotContain(PASSWORD, Postgres.PASSWORD);
    Map.of(
            "varve:wrong@" + database,
            "expired or are wrong",
            "varve:" + PASSWORD + "@" + database + "x",
            "does not have that database",
            "varve:" + PASSWORD + "@" + database + "?sslmode=require",
            "does not offer TLS",
            "varve:" + PASSWORD + "@" + database.replaceFirst("/.*", "/postgres"),
            "holds no Iceberg catalog")
        .forEach(
            (address, words) ->
                assertThatThrownBy(
                        () ->
                            catalogs.test(
                                new NewConnection(
                                    "other",
                                    Connection.Type.SQL,
                                    false,
                                    Map.of(Setting.URI, "postgresql://" + address),
                                    Map.of())))
                    .hasMessageContaining(words));
  }
}
