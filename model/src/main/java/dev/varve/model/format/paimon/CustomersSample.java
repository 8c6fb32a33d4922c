package dev.varve.model.format.paimon;

import dev.varve.model.api.table.Ref;
import dev.varve.model.format.SampleData;
import dev.varve.model.format.paimon.metadata.NewPaimonFiles;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import dev.varve.model.format.paimon.write.SnapshotPublisher;
import java.time.Instant;
import java.util.List;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.DataTypes;

/** Eight nights of upserts to a keyed table. The seventh blanked the country of a third of them. */
final class CustomersSample {
  private static final int DAYS = 8;
  private static final int BAD_DAY = 7;
  private static final int NEW_EACH_DAY = 60;
  private static final List<String> TIERS = List.of("basic", "plus", "premium");

  private final PaimonFolder folder;
  private final SchemaManager schemas;
  private final SampleData data;

  CustomersSample(PaimonFolder folder, Instant now) {
    this.folder = folder;
    this.schemas = new SchemaManager(new NewPaimonFiles(folder.relocation()), folder.root());
    this.data = new SampleData(now, DAYS);
  }

  void write() throws Exception {
    TableSchema schema =
        schemas.createTable(
            Schema.newBuilder()
                .column("customer_id", DataTypes.INT())
                .column("name", DataTypes.STRING())
                .column("country", DataTypes.STRING())
                .column("level", DataTypes.STRING())
                .primaryKey("customer_id")
                .option("bucket", "1")
                .build());
    for (int day = 1; day <= DAYS; day++) {
      if (day == 4) {
        schema = schemas.commitChanges(SchemaChange.renameColumn("level", "tier"));
      }
      Snapshot loaded = load(schema, day);
      if (day == 5) {
        folder.tag(loaded, "cleaned");
      }
    }
  }

  private Snapshot load(TableSchema schema, int day) {
    long time = data.loadTime(day).toEpochMilli();
    return new SnapshotPublisher(
            folder,
            Ref.MAIN,
            day,
            draft -> SnapshotPublisher.restamped(draft, draft.schemaId(), time, draft.properties()))
        .run(
            schema,
            table -> {
              BatchWriteBuilder builder = table.newBatchWriteBuilder();
              try (BatchTableWrite write = builder.newWrite();
                  BatchTableCommit commit = builder.newCommit()) {
                for (int id = 1; id <= day * NEW_EACH_DAY; id++) {
                  boolean blanked = day == BAD_DAY && id % 3 == 0;
                  if (id > (day - 1) * NEW_EACH_DAY || id % 23 == day || blanked) {
                    SampleData.Customer customer =
                        SampleData.CUSTOMERS.get(id % SampleData.CUSTOMERS.size());
                    write.write(
                        GenericRow.of(
                            id,
                            BinaryString.fromString(customer.name() + " " + id),
                            blanked ? null : BinaryString.fromString(customer.country()),
                            BinaryString.fromString(TIERS.get((id + day) % TIERS.size()))));
                  }
                }
                commit.commit(write.prepareCommit());
              }
            });
  }
}
