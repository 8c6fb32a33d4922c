package dev.varve.model.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Scripts;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.types.Types;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A value of each type reads back as it was inserted, in a column and as a partition. */
class WrittenTypesTest {
  private static final String FLAT =
      "1, 'a/b=c %', true, -9223372036854775807, 0.1, 'NaN', 12.5, '1969-12-31', '\\x00\\x01',"
          + " '1969-07-20 20:17:40.5', '2024-03-01 01:00:00.123456+01'";
  private static final String FLAT_READ =
      "1|a/b=c"
          + " %|true|-9223372036854775807|0.1|NaN|12.50|1969-12-31|0001|1969-07-20T20:17:40.500|2024-03-01T00:00:00.123456Z";
  private static final String NESTED = "{y: [1, NULL], x: 'p'}, MAP {'k': NULL}";
  private static final String NESTED_READ =
      "{\"x\":\"p\",\"y\":[1,null]}|[{\"key\":\"k\",\"value\":null}]";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void iceberg(String format) throws IOException {
    IcebergFixture table =
        IcebergFixture.create(folder, "format-version", "3", "write.format.default", format);
    var schema = table.table().updateSchema();
    int column = 0;
    for (String type :
        List.of(
            "boolean",
            "long",
            "float",
            "double",
            "decimal(9,2)",
            "date",
            "binary",
            "timestamp",
            "timestamptz",
            "uuid",
            "fixed[2]",
            "time",
            "timestamptz_ns")) {
      schema.addColumn("c" + column++, Types.fromPrimitiveString(type));
    }
    schema
        .addColumn(
            "s",
            Types.StructType.of(
                Types.NestedField.optional(1, "x", Types.StringType.get()),
                Types.NestedField.optional(
                    2, "y", Types.ListType.ofOptional(3, Types.IntegerType.get()))))
        .addColumn(
            "m", Types.MapType.ofOptional(1, 2, Types.StringType.get(), Types.IntegerType.get()))
        .commit();
    table
        .table()
        .updateSpec()
        .addField("name")
        .addField("c4")
        .addField("c5")
        .addField(org.apache.iceberg.expressions.Expressions.bucket("c9", 4))
        .addField(org.apache.iceberg.expressions.Expressions.hour("c8"))
        .commit();
    String own =
        ", '0B3E5C1A-0000-4000-8000-00000000002A', 'ab', '13:05', '2024-03-01 00:00:00.123456789Z',"
            + " ";
    assertReadsBack(
        FLAT + own + NESTED,
        FLAT_READ
            + "|0b3e5c1a-0000-4000-8000-00000000002a|6162|13:05:00|2024-03-01T00:00:00.123456789Z|"
            + NESTED_READ);
    Scripts.on(folder)
        .assertRefused("INSERT INTO t (id, c10) VALUES (1, 'abc')", "fixed[2]", "cannot hold");
    Scripts.on(folder)
        .assertRefused(
            "INSERT INTO t (id, s) VALUES (1, {x: 'a', z: [1]})", "exactly those fields");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void paimon(String format) throws IOException {
    PaimonFixture table = PaimonFixture.create(folder, "file.format=" + format, "partition=name");
    int column = 0;
    for (var type :
        List.of(
            DataTypes.BOOLEAN(),
            DataTypes.BIGINT(),
            DataTypes.FLOAT(),
            DataTypes.DOUBLE(),
            DataTypes.DECIMAL(9, 2),
            DataTypes.DATE(),
            DataTypes.BYTES(),
            DataTypes.TIMESTAMP(),
            DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(),
            DataTypes.TINYINT(),
            DataTypes.VARCHAR(2),
            DataTypes.TIMESTAMP(3),
            DataTypes.ROW(
                DataTypes.FIELD(0, "x", DataTypes.STRING()),
                DataTypes.FIELD(1, "y", DataTypes.ARRAY(DataTypes.INT()))),
            DataTypes.MAP(DataTypes.STRING(), DataTypes.INT()))) {
      table.alter(SchemaChange.addColumn("c" + column++, type));
    }
    assertReadsBack(
        FLAT + ", -128, 'é日', '2024-03-01 00:00:00.123456', " + NESTED,
        FLAT_READ + "|-128|é日|2024-03-01T00:00:00.123|" + NESTED_READ);
    Scripts.on(folder)
        .assertRefused("INSERT INTO t (id, c9) VALUES (1, 128)", "tinyint", "cannot hold 128");
    Scripts.on(folder).assertRefused("INSERT INTO t (id, c10) VALUES (1, 'abc')", "varchar(2)");
  }

  @ParameterizedTest
  @CsvSource({"none, false", "name, true", "id, false"})
  void delta(String mapping, boolean partitioned) throws IOException {
    StructType schema =
        new StructType().add("id", IntegerType.INTEGER).add("name", StringType.STRING);
    for (var type :
        List.of(
            BooleanType.BOOLEAN,
            LongType.LONG,
            FloatType.FLOAT,
            DoubleType.DOUBLE,
            new DecimalType(9, 2),
            DateType.DATE,
            BinaryType.BINARY,
            TimestampNTZType.TIMESTAMP_NTZ,
            TimestampType.TIMESTAMP,
            ShortType.SHORT,
            new StructType()
                .add("x", StringType.STRING)
                .add("y", new ArrayType(IntegerType.INTEGER, true)),
            new MapType(StringType.STRING, IntegerType.INTEGER, true))) {
      schema = schema.add("c" + (schema.length() - 2), type);
    }
    DeltaFixture.create(
        folder,
        schema,
        partitioned ? List.of("name", "c0", "c4", "c5", "c7", "c8") : List.of(),
        Map.of("delta.columnMapping.mode", mapping, "delta.enableChangeDataFeed", "true"));
    assertReadsBack(FLAT + ", -3, " + NESTED, FLAT_READ + "|-3|" + NESTED_READ);
  }

  /** The row also survives being written again, when one beside it in its file goes. */
  private void assertReadsBack(String values, String read) {
    Scripts sql = Scripts.on(folder);
    assertThat(
            sql.run(
                "INSERT INTO t VALUES ("
                    + values
                    + "), (2"
                    + values.substring(1)
                    + "); INSERT INTO t REPLACE WHERE id = 2 FROM t LIMIT 0; FROM t"))
        .containsExactly(read);
    assertThat(
            sql.run("INSERT INTO t (id) VALUES (3); INSERT OVERWRITE t FROM t; FROM t ORDER BY id"))
        .hasSize(2)
        .startsWith(read);
  }
}
