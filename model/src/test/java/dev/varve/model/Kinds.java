package dev.varve.model;

import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * The kinds of table that take a write each in a way of their own. All have the columns id and
 * name.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum Kinds {
  ICEBERG(IcebergFixture::create),
  ICEBERG_V1(
      folder ->
          IcebergFixture.create(folder, "format-version", "1", "write.format.default", "avro")),
  ICEBERG_V3_BUCKETS(
      folder -> {
        IcebergFixture table =
            IcebergFixture.create(folder, "format-version", "3", "write.format.default", "orc");
        table
            .table()
            .updateSpec()
            .addField(org.apache.iceberg.expressions.Expressions.bucket("id", 2))
            .commit();
        return table;
      }),
  PAIMON(PaimonFixture::create),
  PAIMON_PARTITIONS(
      folder -> PaimonFixture.create(folder, "partition=id", "deletion-vectors.enabled=true")),
  PAIMON_KEY(folder -> PaimonFixture.create(folder, "primary-key=id", "bucket=2")),
  PAIMON_DYNAMIC(folder -> PaimonFixture.create(folder, "primary-key=id")),
  PAIMON_VECTORS(
      folder ->
          PaimonFixture.create(
              folder, "primary-key=id", "bucket=1", "deletion-vectors.enabled=true")),
  DELTA(DeltaFixture::create),
  DELTA_FEATURES(
      folder ->
          DeltaFixture.create(
              folder,
              "delta.enableRowTracking",
              "true",
              "delta.enableInCommitTimestamps",
              "true",
              "delta.enableDeletionVectors",
              "true"));

  private final Function<Path, Fixture> factory;

  Kinds(Function<Path, Fixture> factory) {
    this.factory = factory;
  }

  public Fixture create(Path folder) {
    return factory.apply(folder);
  }
}
