package dev.varve.model.format.parquet;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.api.scan.UnreadableColumnException;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.types.Types;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of every kind that Iceberg's and Paimon's own writers make. */
class OwnFilesTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void anIcebergStructWhoseFieldsWereAllReplacedIsNotNull(String kind) {
    IcebergFixture table = IcebergFixture.create(root, "write.format.default", kind);
    table
        .table()
        .updateSchema()
        .addColumn(
            "s", Types.StructType.of(Types.NestedField.optional(1, "a", Types.IntegerType.get())))
        .commit();
    table.append(
        row(
            1,
            "x",
            GenericRecord.create(table.table().schema().findType("s").asStructType()).copy("a", 5)),
        row(2, "y", null));
    table
        .table()
        .updateSchema()
        .addColumn("s", "b", Types.IntegerType.get())
        .deleteColumn("s.a")
        .commit();

    assertThat(Read.head(root)).containsExactly("1|x|{\"b\":null}", "2|y|null");
  }

  @ParameterizedTest
  @CsvSource({
    "parquet, false",
    "orc, false",
    "avro, false",
    "parquet, true",
    "orc, true",
    "avro, true"
  })
  void aPaimonStructWhoseFieldsWereAllReplacedIsNotNull(String kind, boolean merged) {
    PaimonFixture table =
        merged
            ? PaimonFixture.create(root, "file.format=" + kind, "primary-key=id", "bucket=1")
            : PaimonFixture.create(root, "file.format=" + kind);
    table.alter(
        SchemaChange.addColumn("s", DataTypes.ROW(DataTypes.FIELD(0, "a", DataTypes.INT()))));
    if (merged) {
      table.append(row(1, "old", null));
    }
    table.append(row(1, "x", GenericRow.of(5)), row(2, "y", null));
    table.alter(SchemaChange.addColumn(new String[] {"s", "b"}, DataTypes.INT(), null, null));
    table.alter(SchemaChange.dropColumn(new String[] {"s", "a"}));

    assertThat(Read.head(root)).containsExactly("1|x|{\"b\":null}", "2|y|null");
  }

  @ParameterizedTest
  @CsvSource({
    "avro, uncompressed gzip snappy zstd",
    "orc, none zlib snappy lzo lz4 zstd",
    "parquet, lz4 lz4_raw brotli"
  })
  void icebergIsWrittenAndReadUnderEveryCodec(String kind, String codecs) {
    for (String codec : codecs.split(" ", -1)) {
      Path folder =
          IcebergFixture.create(
                  root.resolve(codec),
                  "write.format.default",
                  kind,
                  "write." + kind + ".compression-codec",
                  codec)
              .folder();

      assertThat(Scripts.on(folder).run("INSERT INTO t VALUES (1, 'a'); FROM t"))
          .as(codec)
          .containsExactly("1|a");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "avro, null deflate snappy bzip2 xz zstd",
    "orc, none zlib snappy lzo lz4 zstd",
    "parquet, lz4 lz4_raw brotli"
  })
  void paimonIsWrittenAndReadUnderEveryCodec(String kind, String codecs) {
    for (String codec : codecs.split(" ", -1)) {
      Path folder =
          PaimonFixture.create(
                  root.resolve(codec), "file.format=" + kind, "file.compression=" + codec)
              .folder();

      assertThat(Scripts.on(folder).run("INSERT INTO t VALUES (1, 'a'); FROM t"))
          .as(codec)
          .containsExactly("1|a");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "avro"})
  void aColumnThatAFileStoresAsSomethingElseCostsOnlyItself(String kind) throws IOException {
    IcebergFixture table = IcebergFixture.create(root, "write.format.default", kind);
    table.append(row(1, "a"));
    table.editMetadata(json -> ((ObjectNode) json.at("/schemas/0/fields/1")).put("type", "date"));

    assertThatThrownBy(() -> Read.head(root))
        .isInstanceOf(UnreadableColumnException.class)
        .hasMessageContaining("name (date)");
    assertThat(Scripts.on(root).run("SELECT id FROM t")).containsExactly("1");
  }

  @Test
  void paimonStillConvertsAnAlteredTypeThatItStoredAsInt96() {
    PaimonFixture table = PaimonFixture.create(root);
    table.alter(SchemaChange.addColumn("seen", DataTypes.TIMESTAMP(9)));
    table.append(row(1, "a", Timestamp.fromEpochMillis(0, 1)));
    assertThat(Read.head(root)).containsExactly("1|a|1970-01-01T00:00:00.000000001");

    table.alter(SchemaChange.updateColumnType("seen", DataTypes.STRING()));

    assertThat(Read.head(root)).containsExactly("1|a|1970-01-01 00:00:00.000000001");
  }
}
