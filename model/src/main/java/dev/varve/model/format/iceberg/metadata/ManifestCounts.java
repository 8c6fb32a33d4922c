package dev.varve.model.format.iceberg.metadata;

import dev.varve.model.storage.OutsideTableException;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.InternalData;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Format v1 lets a snapshot leave out its manifests' counts, or its manifest list altogether. Later
 * versions require them, and the library copies a parent's entries as they are.
 */
public final class ManifestCounts {
  private static final Logger LOG = LoggerFactory.getLogger(ManifestCounts.class);
  private static final int EXISTING = 0;
  private static final int ADDED = 1;
  private static final int DELETED = 2;

  private ManifestCounts() {}

  /**
   * A snapshot without a list keeps the first file access that it is given, and writing the
   * metadata as JSON would give it one that cannot read.
   */
  public static void bindEmbedded(TableState state) {
    for (Snapshot snapshot : state.metadata().snapshots()) {
      try {
        if (snapshot.manifestListLocation() == null) {
          snapshot.allManifests(state.io());
        }
      } catch (OutsideTableException e) {
        LOG.debug("Reading snapshot {} will say so", snapshot.snapshotId(), e);
      }
    }
  }

  public static boolean areComplete(Snapshot snapshot, FileIO io) {
    return snapshot.allManifests(io).stream().allMatch(ManifestCounts::isComplete);
  }

  /** The snapshot's manifest list, with all that a child's must have. */
  public static void writeComplete(Snapshot snapshot, FileIO io, String location)
      throws IOException {
    try (FileAppender<StructLike> list =
        InternalData.write(FileFormat.AVRO, io.newOutputFile(location))
            .schema(ManifestFile.schema())
            .named("manifest_file")
            .build()) {
      for (ManifestFile manifest : snapshot.allManifests(io)) {
        list.add(isComplete(manifest) ? (StructLike) manifest : counted(manifest, io));
      }
    }
  }

  private static boolean isComplete(ManifestFile manifest) {
    return Stream.of(
            manifest.addedFilesCount(),
            manifest.existingFilesCount(),
            manifest.deletedFilesCount(),
            manifest.addedRowsCount(),
            manifest.existingRowsCount(),
            manifest.deletedRowsCount())
        .allMatch(Objects::nonNull);
  }

  /** The library's own reader does not tell an entry's status. */
  private static StructLike counted(ManifestFile manifest, FileIO io) throws IOException {
    int[] files = new int[DELETED + 1];
    long[] rows = new long[DELETED + 1];
    StructLike counted = (StructLike) manifest.copy();
    try (DataFileStream<GenericRecord> entries =
        new DataFileStream<>(
            io.newInputFile(manifest.path()).newStream(), new GenericDatumReader<>())) {
      for (GenericRecord entry : entries) {
        int status = (Integer) entry.get("status");
        files[status]++;
        rows[status] +=
            Math.max(0, (Long) ((GenericRecord) entry.get("data_file")).get("record_count"));
      }
      // Without a list, the library takes every manifest for one of spec 0.
      Optional.ofNullable(entries.getMetaString("partition-spec-id"))
          .ifPresent(id -> set(counted, ManifestFile.SPEC_ID, Integer.valueOf(id)));
    }
    set(counted, ManifestFile.LENGTH, io.newInputFile(manifest.path()).getLength());
    set(counted, ManifestFile.ADDED_FILES_COUNT, files[ADDED]);
    set(counted, ManifestFile.EXISTING_FILES_COUNT, files[EXISTING]);
    set(counted, ManifestFile.DELETED_FILES_COUNT, files[DELETED]);
    set(counted, ManifestFile.ADDED_ROWS_COUNT, rows[ADDED]);
    set(counted, ManifestFile.EXISTING_ROWS_COUNT, rows[EXISTING]);
    set(counted, ManifestFile.DELETED_ROWS_COUNT, rows[DELETED]);
    return counted;
  }

  private static void set(StructLike manifest, Types.NestedField field, Object value) {
    manifest.set(
        ManifestFile.schema().columns().stream()
            .map(Types.NestedField::fieldId)
            .toList()
            .indexOf(field.fieldId()),
        value);
  }
}
