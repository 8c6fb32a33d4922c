package dev.varve.model.format.parquet;

import static java.util.stream.Collectors.joining;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.Times;
import dev.varve.model.api.Tables;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.UnreadableColumnException;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.RowOrder;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Parquet's logical types and older layouts under each table type: the right value, or a refusal.
 */
class StoredTypesTest {
  private static final long NANOS = 1_700_000_000_123_456_789L;
  private static final Type INTS = Types.ListType.ofOptional(1, type("int"));
  private static final Type POINT = Types.StructType.of(optional(2, "a", type("long")));
  private static final Type POINTS = Types.ListType.ofOptional(1, POINT);
  private static final Type COUNTS = Types.MapType.ofOptional(1, 2, type("string"), type("long"));

  /**
   * @param stored the field, with # for its name
   * @param text what it reads as, or null if it is refused
   */
  record Case(String stored, Type type, BiConsumer<Group, String> fill, String text) {}

  private static final List<Case> CASES =
      List.of(
          flat("int32 # (INTEGER(8,false))", "int", 200, "200"),
          flat("int32 # (UINT_16)", "int", 60_000, "60000"),
          flat("int32 # (INTEGER(32,false))", "int", 7, "7"),
          flat("int32 # (INTEGER(32,false))", "int", -1, null),
          flat("int32 # (INTEGER(32,false))", "long", (int) 4_000_000_000L, "4000000000"),
          flat("int32 # (UINT_32)", "double", -1, "4.294967295E9"),
          flat("int64 # (INTEGER(64,false))", "long", Long.MAX_VALUE, "9223372036854775807"),
          flat("int64 # (INTEGER(64,false))", "long", -1L, null),
          flat("int64 # (INTEGER(64,false))", "decimal(20,0)", -1L, "18446744073709551615"),
          flat("int64 #", "int", 5L, "5"),
          flat("int64 #", "int", 1L << 40, null),
          flat("int32 # (INTEGER(8,true))", "long", -5, "-5"),
          flat("int32 #", "decimal(12,2)", 5, "5.00"),
          flat("int64 #", "double", (1L << 53) + 1, null),
          flat("int32 #", "string", 5, null),
          flat("int32 #", "boolean", 1, null),
          flat("int32 # (DECIMAL(5,2))", "decimal(9,4)", 150, "1.5000"),
          flat("int32 # (DECIMAL(5,2))", "decimal(20,2)", 150, "1.50"),
          flat("fixed_len_byte_array(2) # (DECIMAL(4,2))", "decimal(4,2)", bytes("ff38"), "-2.00"),
          flat("int64 # (DECIMAL(12,3))", "decimal(12,2)", 1505L, null),
          flat("int64 # (DECIMAL(12,2))", "long", 150L, null),
          flat("binary # (DECIMAL(20,2))", "decimal(20,2)", bytes("ff38"), "-2.00"),
          flat("fixed_len_byte_array(2) # (FLOAT16)", "float", bytes("00be"), "-1.5"),
          flat("float #", "double", 0.5f, "0.5"),
          flat("double #", "float", 0.1, null),
          flat("double #", "long", 1.5, null),
          flat("binary #", "string", bytes("c3a9"), "é"),
          flat("binary # (ENUM)", "string", bytes("61"), "a"),
          flat("binary # (JSON)", "string", bytes("7b7d"), "{}"),
          flat("binary # (BSON)", "binary", bytes("0500000000"), "0500000000"),
          flat("binary # (STRING)", "binary", bytes("61"), "61"),
          flat("binary # (STRING)", "long", bytes("31"), null),
          flat("fixed_len_byte_array(2) #", "binary", bytes("0102"), "0102"),
          flat(
              "fixed_len_byte_array(16) # (UUID)",
              "string",
              bytes("00112233445566778899aabbccddeeff"),
              "00112233-4455-6677-8899-aabbccddeeff"),
          flat("fixed_len_byte_array(12) # (INTERVAL)", "string", bytes("00".repeat(12)), null),
          flat("int32 #", "date", 1, "1970-01-02"),
          flat("int32 # (DATE)", "timestamp", 1, "1970-01-02T00:00:00"),
          flat(
              "int64 # (TIMESTAMP(NANOS,true))",
              "timestamptz",
              NANOS,
              "2023-11-14T22:13:20.123456Z"),
          flat("int64 # (TIMESTAMP(NANOS,false))", "timestamp", -1L, "1969-12-31T23:59:59.999999"),
          flat("int64 # (TIMESTAMP(NANOS,true))", "long", NANOS, "1700000000123456789"),
          flat("int64 # (TIMESTAMP(MILLIS,true))", "timestamptz", -1L, "1969-12-31T23:59:59.999Z"),
          flat("int64 # (TIMESTAMP_MICROS)", "timestamp", 1L, "1970-01-01T00:00:00.000001"),
          flat(
              "int64 # (TIMESTAMP(MICROS,false))",
              "timestamptz",
              1L,
              "1970-01-01T00:00:00.000001Z"),
          flat("int64 # (TIMESTAMP(MICROS,true))", "date", 1L, null),
          flat("int64 #", "timestamptz", 1L, null),
          flat(
              "int96 #",
              "timestamptz",
              new NanoTime(2_440_587, 1_999).toBinary(),
              "1969-12-31T00:00:00.000001Z"),
          flat(
              "int96 #", "timestamp", new NanoTime(1_721_426, 0).toBinary(), "0001-01-01T00:00:00"),
          flat("int32 # (TIME(MILLIS,true))", "time", 1_001, "00:00:01.001"),
          flat("int64 # (TIME(NANOS,false))", "time", 1_999L, "00:00:00.000001"),
          new Case("optional int32 #;", type("string"), (row, name) -> {}, "null"),
          new Case("optional int32 #;", INTS, (row, name) -> {}, "null"),
          new Case("optional int32 #;", INTS, (row, name) -> row.add(name, 1), null),
          new Case("optional group # { optional int64 a; }", type("long"), Group::addGroup, null),
          new Case(
              "optional group # { optional int64 replaced; }",
              POINT,
              Group::addGroup,
              "{\"a\":null}"),
          new Case(
              "optional group # { optional int32 a (UINT_32); }",
              POINT,
              (row, name) -> row.addGroup(name).add("a", -1),
              "{\"a\":4294967295}"),
          new Case(
              "optional group # { optional binary a (STRING); }",
              POINT,
              (row, name) -> row.addGroup(name).add("a", "x"),
              null),
          new Case(
              "repeated int32 #;",
              INTS,
              (row, name) -> row.append(name, 1).append(name, 2),
              "[1,2]"),
          new Case(
              "optional group # (LIST) { repeated int32 array; }",
              INTS,
              (row, name) -> row.addGroup(name).append("array", 1).append("array", 2),
              "[1,2]"),
          new Case(
              "optional group # (LIST) { repeated int32 element; }", INTS, Group::addGroup, "[]"),
          new Case(
              "optional group # (LIST) { repeated group bag { optional int32 array_element; } }",
              INTS,
              (row, name) -> row.addGroup(name).addGroup("bag"),
              "[null]"),
          new Case(
              "optional group # (LIST) { repeated group list { optional int32 item; } }",
              INTS,
              (row, name) -> row.addGroup(name).addGroup("list").add("item", 3),
              "[3]"),
          points("array", ""),
          points("#_tuple", ""),
          points("element", "optional int32 b;"),
          new Case(
              "optional group # (LIST) { repeated group list { optional group element { optional"
                  + " int32 replaced; } } }",
              POINTS,
              (row, name) -> row.addGroup(name).addGroup(0).addGroup(0),
              "[{\"a\":null}]"),
          new Case(
              "optional group # (LIST) { repeated group array (LIST) { repeated int32 array; } }",
              Types.ListType.ofOptional(3, INTS),
              (row, name) -> row.addGroup(name).addGroup(0).append("array", 1).append("array", 2),
              "[[1,2]]"),
          counts("(MAP) { repeated group map (MAP_KEY_VALUE)", "key", "value"),
          counts("(MAP_KEY_VALUE) { repeated group map", "key", "value"),
          counts("(MAP) { repeated group key_value", "str", "num"),
          new Case(
              "optional group # (MAP) { repeated group key_value { required binary key (STRING); }"
                  + " }",
              COUNTS,
              (row, name) -> row.addGroup(name).addGroup(0).add(0, "k"),
              "[{\"key\":\"k\",\"value\":null}]"));

  @TempDir Path root;

  @ParameterizedTest
  @EnumSource
  void everyReaderGivesTheRightValueOrNamesTheColumnAndItsType(Fixture.Format format)
      throws Exception {
    // DuckDB opens no file that has such a column, and so would be tried on none of the others.
    Map<Boolean, List<Case>> byRefusal =
        CASES.stream()
            .filter(
                one -> format != Fixture.Format.DELTA || one.type().typeId() != Type.TypeID.TIME)
            .collect(
                Collectors.partitioningBy(
                    one ->
                        one.stored()
                            .matches(".*(BSON|# \\(MAP_KEY_VALUE|key \\(STRING\\); } }).*")));
    assertCases(format, root.resolve("refused"), byRefusal.get(true));
    Path folder = assertCases(format, root.resolve("others"), byRefusal.get(false));
    Version version = Tables.open(folder).resolve(Selector.LATEST);
    assertThat(
            Read.runsLeftToTheLibrary(
                Relation.of(
                    new dev.varve.model.types.Schema(
                        List.of(version.schema().column("id")), Set.of()),
                    version.splits())))
        .isZero();
    assertThat(Scripts.on(folder).run("SELECT count(*), max(c5) FROM t"))
        .containsExactly("2|4000000000");
  }

  private static Path assertCases(Fixture.Format format, Path root, List<Case> cases)
      throws Exception {
    List<Types.NestedField> columns = new ArrayList<>(List.of(optional(0, "id", type("int"))));
    cases.forEach(one -> columns.add(optional(columns.size(), "c" + columns.size(), one.type())));
    Path file =
        Imports.file(
            root.resolve("imported.parquet"),
            IntStream.range(0, cases.size())
                .mapToObj(i -> cases.get(i).stored().replace("#", "c" + (i + 1)))
                .collect(joining(" ")),
            CompressionCodecName.UNCOMPRESSED,
            row ->
                IntStream.range(0, cases.size())
                    .forEach(i -> cases.get(i).fill().accept(row, "c" + (i + 1))));
    Path folder = Imports.table(format, root.resolve("t"), columns, file);
    Version version = Tables.open(folder).resolve(Selector.LATEST);
    Field id = version.schema().column("id");

    SoftAssertions.assertSoftly(
        softly -> {
          for (int i = 0; i < cases.size(); i++) {
            Case one = cases.get(i);
            Field column = version.schema().columns().get(i + 1);
            Query plain = Query.all(version.schema()).select(List.of(column, id));
            for (Supplier<List<String>> reader :
                List.<Supplier<List<String>>>of(
                    () -> Read.lines(version, plain),
                    () -> Read.lines(Read.byLibrary(version), plain),
                    () ->
                        Read.lines(version, plain.orderBy(List.of(new SortKey(id.id(), false)))))) {
              String about = one.stored() + " as " + one.type();
              if (one.text() == null) {
                softly
                    .assertThatThrownBy(reader::get)
                    .as(about)
                    .isInstanceOf(UnreadableColumnException.class)
                    .hasMessageContaining(column.name() + " (" + column.type().name() + ")");
              } else {
                softly
                    .assertThatCode(
                        () ->
                            assertThat(reader.get())
                                .containsExactly(
                                    one.text() + "|1",
                                    one.stored().startsWith("repeated") ? "[]|2" : "null|2"))
                    .as(about)
                    .doesNotThrowAnyException();
              }
            }
          }
        });
    return folder;
  }

  @ParameterizedTest
  @EnumSource
  void everyCodecIsRead(Fixture.Format format) throws Exception {
    for (CompressionCodecName codec : CompressionCodecName.values()) {
      Path file = root.resolve(codec + ".parquet");
      if (codec == CompressionCodecName.BROTLI) {
        // Only DuckDB can write it.
        try (Engine engine =
            Engine.start(Times.UTC, Stream.of(root), RowOrder.ANY, new Progress())) {
          engine.execute(
              "COPY (FROM (VALUES (1, 'a'), (2, NULL)) v(id, name)) TO "
                  + Sql.string(file.toString())
                  + " (COMPRESSION brotli)");
        }
      } else {
        Imports.file(file, "optional binary name (STRING);", codec, row -> row.add("name", "a"));
      }
      assertReadsOnEveryPath(format, file);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ICEBERG", "DELTA"})
  @DisabledOnOs(OS.WINDOWS)
  void aBackslashIsPartOfAFilesName(Fixture.Format format) throws Exception {
    assertReadsOnEveryPath(
        format,
        Imports.file(
            root.resolve("a\\b.parquet"),
            "optional binary name (STRING);",
            CompressionCodecName.SNAPPY,
            row -> row.add("name", "a")));
  }

  private void assertReadsOnEveryPath(Fixture.Format format, Path file) throws Exception {
    Path folder = idAndName(format, file);

    assertThat(Read.head(folder)).as("%s", file).containsExactly("1|a", "2|null");
    assertThat(Scripts.on(folder).run("FROM t ORDER BY id"))
        .as("%s", file)
        .containsExactly("1|a", "2|null");
  }

  private static Case flat(String stored, String type, Object value, String text) {
    return new Case(
        "optional " + stored + ";",
        type(type),
        (row, name) -> {
          if (value instanceof Integer number) {
            row.add(name, number);
          } else if (value instanceof Long number) {
            row.add(name, number);
          } else if (value instanceof Float number) {
            row.add(name, number);
          } else if (value instanceof Double number) {
            row.add(name, number);
          } else {
            row.add(name, (Binary) value);
          }
        },
        text);
  }

  private static Case points(String entry, String more) {
    return new Case(
        "optional group # (LIST) { repeated group "
            + entry
            + " { required int64 a; "
            + more
            + " } }",
        POINTS,
        (row, name) -> row.addGroup(name).addGroup(0).add("a", 1L),
        "[{\"a\":1}]");
  }

  private static Case counts(String layout, String key, String value) {
    return new Case(
        "optional group # "
            + layout
            + " { required binary "
            + key
            + " (STRING); optional int64 "
            + value
            + "; } }",
        COUNTS,
        (row, name) -> row.addGroup(name).addGroup(0).append(key, "k").append(value, 1L),
        "[{\"key\":\"k\",\"value\":1}]");
  }

  private static Type type(String name) {
    return Types.fromPrimitiveString(name);
  }

  private static Binary bytes(String hex) {
    return Binary.fromConstantByteArray(HexFormat.of().parseHex(hex));
  }

  @ParameterizedTest
  @EnumSource
  void aRowIsWrittenAgainOnlyIfItsTextWasReadExactly(Fixture.Format format) throws Exception {
    String replace = "INSERT INTO t REPLACE WHERE id = 2 VALUES (2, 'b')";

    Scripts.on(tableWith(format, "636166e9")).assertRefused(replace, "name", "valid UTF-8");
    assertThat(Scripts.on(tableWith(format, "efbfbd")).run(replace + "; FROM t ORDER BY id"))
        .containsExactly("1|\uFFFD", "2|b");
  }

  @Test
  void geometryStaysTheBytesThatWereStored() throws Exception {
    String bigEndianPoint = "00000000013ff00000000000004000000000000000";
    Path file = root.resolve("geo.parquet");
    try (Engine engine = Engine.start(Times.UTC, Stream.of(root), RowOrder.ANY, new Progress())) {
      engine.execute(
          """
          COPY (SELECT unhex('%s') AS g) TO %s (KV_METADATA {geo: '{"version": "1.0.0", "primary_column": "g", "columns": {"g": {"encoding": "WKB", "geometry_types": []}}}'})
          """
              .formatted(bigEndianPoint, Sql.string(file.toString())));
    }

    assertThat(
            Read.head(
                Imports.table(
                    Fixture.Format.DELTA,
                    root.resolve("t"),
                    List.of(optional(1, "g", type("binary"))),
                    file)))
        .containsExactly(bigEndianPoint);
  }

  private Path tableWith(Fixture.Format format, String hex) throws Exception {
    return idAndName(
        format,
        Imports.file(
            root.resolve(hex + ".parquet"),
            "optional binary name (STRING);",
            CompressionCodecName.SNAPPY,
            row -> row.add("name", bytes(hex))));
  }

  private Path idAndName(Fixture.Format format, Path file) throws Exception {
    return Imports.table(
        format,
        Files.createTempDirectory(root, "t"),
        List.of(optional(1, "id", type("int")), optional(2, "name", type("string"))),
        file);
  }
}
