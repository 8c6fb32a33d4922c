package dev.varve.model.format.delta;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Scripts;
import dev.varve.model.api.scan.UnreadableColumnException;
import dev.varve.model.format.delta.metadata.Commit;
import dev.varve.model.format.delta.metadata.DeltaSchemas;
import dev.varve.model.format.delta.read.SparkValues;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark writes into a schema, and Kernel does not know. */
class OddSchemasTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "void"|{}
          {"type":"array","elementType":"void","containsNull":true}|{}
          {"type":"udt","class":"Vector","sqlType":{"type":"struct","fields":[{"name":"size","type":"integer","nullable":true,"metadata":{}}]}}|{}
          "string"|{"ml_attr":{"attrs":[[1,2],[3]]},"counts":[10000000000,null]}
          "interval day to second"|{}
          """)
  void theTableIsReadAndRolledBackWithItsSchemaUnchanged(String type, String metadata)
      throws IOException {
    DeltaFixture table = DeltaFixture.create(folder);
    table.append(row(1, "a"));
    String plain = table.changedMetadata(unchanged -> {});
    String schema =
        table
            .snapshot()
            .getSchema()
            .toJson()
            .replaceFirst(
                "]}$",
                ",{\"name\":\"odd\",\"type\":%s,\"nullable\":true,\"metadata\":%s}]}"
                    .formatted(type, metadata));
    long odd = table.commit(table.changedMetadata(changed -> changed.put("schemaString", schema)));
    table.commit(plain);
    table.append(row(2, "b"));

    long rollback = Rollbacks.to(folder, odd);

    assertThat(Read.head(folder)).containsExactly("1|a|null");
    assertThat(
            Commit.read(table.commitFile(rollback), rollback)
                .metadata()
                .path("schemaString")
                .asText())
        .isEqualTo(schema);
    assertThat(Scripts.on(folder).run("FROM t")).containsExactly("1|a|null");
    if (type.contains("interval") || type.contains("array")) {
      Scripts.on(folder)
          .assertRefused(
              "INSERT INTO t (id) VALUES (3)", "cannot write rows with a column of type");
    } else {
      assertThat(Scripts.on(folder).run("INSERT INTO t (id) VALUES (3); FROM t ORDER BY id"))
          .containsExactly("1|a|null", "3|null|null");
    }
  }

  @Test
  void valuesOfAnUnknownTypeCostOnlyTheirColumn() {
    DeltaFixture table = DeltaFixture.create(folder);
    table.append(row(1, "a"));
    table.commit(
        table.changedMetadata(
            metadata ->
                metadata.put(
                    "schemaString",
                    metadata.get("schemaString").asText().replace("integer", "interval year"))));

    assertThatThrownBy(() -> Read.head(folder))
        .isInstanceOf(UnreadableColumnException.class)
        .hasMessageContaining("id (interval year)");
    assertThat(Scripts.on(folder).run("SELECT name FROM t")).containsExactly("a");
    assertThat(Scripts.on(folder).run("SELECT count(*) FROM t")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEmptyPartitionValueIsNullOnlyWhereThatIsAllowed(boolean nullable) throws IOException {
    DeltaFixture table =
        DeltaFixture.create(
            folder,
            new StructType().add("id", IntegerType.INTEGER).add("p", StringType.STRING, nullable),
            List.of("p"),
            Map.of());
    Scripts.on(folder).run("INSERT INTO t VALUES (1, 'x')");
    Files.writeString(
        table.commitFile(1),
        Files.readString(table.commitFile(1)).replace("\"p\":\"x\"", "\"p\":\"\""));

    assertThat(Read.head(folder)).containsExactly(nullable ? "1|null" : "1|");
    assertThat(Scripts.on(folder).run("SELECT p IS NULL FROM t")).containsExactly("" + nullable);
  }

  @Test
  void aLegacyTimestampKeepsItsClockInTheWritersZone() {
    SparkValues spark =
        new SparkValues(
            Map.of(
                "org.apache.spark.version",
                "3.5.1",
                "org.apache.spark.legacyINT96",
                "",
                "org.apache.spark.timeZone",
                "America/Los_Angeles"));
    GregorianCalendar written = new GregorianCalendar(TimeZone.getTimeZone("America/Los_Angeles"));
    written.clear();
    written.set(1000, Calendar.JANUARY, 1, 1, 2, 3);
    PrimitiveType int96 =
        new PrimitiveType(Type.Repetition.OPTIONAL, PrimitiveType.PrimitiveTypeName.INT96, "at");

    assertThat(spark.finish(DeltaSchemas.flat("timestamp"), int96).apply(written.toInstant()))
        .isEqualTo(
            LocalDateTime.parse("1000-01-01T01:02:03")
                .atZone(ZoneId.of("America/Los_Angeles"))
                .toInstant());
  }

  @ParameterizedTest
  @ValueSource(strings = {"name", "id"})
  void aUserDefinedTypeIsReadAndWrittenUnderColumnMapping(String mode) {
    DeltaFixture table = DeltaFixture.create(folder, "delta.columnMapping.mode", mode);
    table.commit(
        table.changedMetadata(
            metadata ->
                metadata.put(
                    "schemaString",
                    metadata
                        .get("schemaString")
                        .asText()
                        .replace(
                            "\"string\"",
                            "{\"type\":\"udt\",\"sqlType\":{\"type\":\"struct\",\"fields\":[{\"name\":\"size\",\"type\":\"integer\",\"nullable\":true,\"metadata\":{}}]}}"))));

    assertThat(Scripts.on(folder).run("INSERT INTO t VALUES (1, {size: 2}); FROM t"))
        .containsExactly("1|{\"size\":2}");
  }
}
