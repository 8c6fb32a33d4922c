package dev.varve.model.proofs;

import static dev.varve.model.Fixture.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Jvm;
import dev.varve.model.Limits;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.VarveException;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.sql.Script;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.types.Schema;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Past a limit there is a clear refusal, in a process with 1 GB of heap. */
class LimitsTest {
  @TempDir Path root;

  @Test
  void eachLimitIsNamed() throws Exception {
    Path inflated = iceberg("inflated");
    try (Writer out =
        new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(inflated)), UTF_8)) {
      for (int i = 0; i < 300; i++) {
        out.write(" ".repeat(1_000_000));
      }
    }
    Path crowded =
        Files.writeString(
            iceberg("crowded"), "{\"snapshots\": [" + "{},".repeat(10_000_000) + "{}]}");
    Path deep = Files.writeString(iceberg("deep"), "[".repeat(100_000));
    DeltaFixture nested =
        delta(
            "nested",
            "{\"type\":\"array\",\"containsNull\":true,\"elementType\":".repeat(150)
                + "\"integer\""
                + "}".repeat(150),
            1);
    DeltaFixture wide = delta("wide", "\"integer\"", 10_001);
    DeltaFixture longLine = DeltaFixture.create(root.resolve("line"));
    longLine.commit("{\"commitInfo\":{\"x\":[" + "0,".repeat(11_000_000) + "0]}}");
    IcebergFixture cell =
        IcebergFixture.create(root.resolve("cell"), "write.metadata.metrics.default", "none");
    cell.append(row(1, "x".repeat(Limits.CELL_SIZE + 1)));

    assertThat(
            Jvm.output(
                    Jvm.start(
                        List.of("-Xmx1g"),
                        Reader.class,
                        inflated,
                        crowded,
                        deep,
                        nested.folder(),
                        wide.folder(),
                        longLine.folder(),
                        cell.folder()))
                .lines()
                .toList())
        .allMatch(line -> line.contains("Varve's limit"))
        .zipSatisfy(
            List.of(
                "bytes of JSON",
                "Token count",
                "nesting depth",
                "levels of nesting",
                "columns and fields",
                "bytes in one action",
                "name (string) cannot be read: a value has more"),
            (line, words) -> assertThat(line).contains(words));
  }

  @Test
  void soAreThoseOfSql() {
    assertThatThrownBy(() -> Script.parse("SELECT " + "1+".repeat(500_000)))
        .hasMessageContaining("1,000,000 characters");
    assertThatThrownBy(() -> Script.parse("SELECT " + "(".repeat(101)))
        .hasMessageContaining("100 deep");
    assertThatThrownBy(() -> Filter.parse("(".repeat(101), new Schema(List.of(), Set.of())))
        .hasMessageContaining("100 deep");
    IcebergFixture.create(root);
    assertThatThrownBy(() -> Scripts.on(root).run("SELECT " + "1+".repeat(5000) + "1"))
        .isInstanceOf(SqlException.class)
        .hasMessageFindingMatch("deep|depth");
  }

  private Path iceberg(String name) throws IOException {
    return Files.createDirectories(root.resolve(name + "/metadata")).resolve("v1.metadata.json");
  }

  private DeltaFixture delta(String name, String type, int columns) {
    DeltaFixture table = DeltaFixture.create(root.resolve(name));
    table.commit(
        table.changedMetadata(
            metadata ->
                metadata.put(
                    "schemaString",
                    IntStream.range(0, columns)
                        .mapToObj(
                            i ->
                                "{\"name\":\"c"
                                    + i
                                    + "\",\"nullable\":true,\"metadata\":{},\"type\":"
                                    + type
                                    + "}")
                        .collect(joining(",", "{\"type\":\"struct\",\"fields\":[", "]}")))));
    return table;
  }

  static final class Reader {
    private Reader() {}

    public static void main(String[] tables) {
      for (String table : tables) {
        try {
          System.out.println(Read.head(Path.of(table)).size());
        } catch (VarveException e) {
          System.out.println(e.problem());
        }
      }
    }
  }
}
