package dev.varve.model.format.iceberg.read;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * Writers merge manifests into ones of many thousand files, newest commit first. The first rows of
 * such a one lie at its end, and can be planned without the rest.
 */
final class LargeManifests {
  private static final int MOST_FILES_OF_A_SMALL_ONE = 1000;
  private static final int FILES_AT_THE_END = 200;
  private static final int MOST_BYTES_READ = 64 << 20;

  private LargeManifests() {}

  static boolean isLarge(ManifestFile manifest) {
    return liveFiles(manifest) > MOST_FILES_OF_A_SMALL_ONE;
  }

  /** Oldest commit first, so that rows keep their place from one snapshot to the next. */
  static List<DataFile> inRowOrder(ManifestFile manifest, List<DataFile> files) {
    return isLarge(manifest)
        ? commitsFromTheEnd(files).stream().flatMap(List::stream).toList()
        : files.stream().sorted(Comparator.comparingLong(LargeManifests::sequenceOf)).toList();
  }

  /**
   * The start of that order, which may be empty.
   *
   * @param read gives the manifest's files as some input has it
   */
  static List<DataFile> first(
      ManifestFile manifest, FileIO io, Function<FileIO, List<DataFile>> read) {
    InputFile file = io.newInputFile(manifest.path());
    if (manifest.minSequenceNumber() == manifest.sequenceNumber()
        || file.getLength() > MOST_BYTES_READ) {
      return List.of();
    }
    try (InputStream in = file.newStream()) {
      byte[] avro = in.readAllBytes();
      for (double share = (double) FILES_AT_THE_END / liveFiles(manifest); share < 1; share *= 4) {
        List<List<DataFile>> commits =
            commitsFromTheEnd(read.apply(new OneFile(lastBlocks(avro, share))));
        if (commits.size() > 1) {
          // The cut may have gone through the last of these.
          return commits.subList(0, commits.size() - 1).stream().flatMap(List::stream).toList();
        }
      }
      return List.of();
    } catch (IOException | org.apache.avro.AvroRuntimeException reportedWhenAllIsRead) {
      return List.of();
    }
  }

  static long sequenceOf(DataFile file) {
    return requireNonNullElse(file.dataSequenceNumber(), 0L);
  }

  private static long liveFiles(ManifestFile manifest) {
    return (long) requireNonNullElse(manifest.addedFilesCount(), 0)
        + requireNonNullElse(manifest.existingFilesCount(), 0);
  }

  /** Format version 1 has no sequence numbers, so there all files are one run. */
  private static List<List<DataFile>> commitsFromTheEnd(List<DataFile> files) {
    List<List<DataFile>> commits = new ArrayList<>();
    for (int end = files.size(), start = end - 1; start >= 0; start--) {
      if (start == 0 || sequenceOf(files.get(start - 1)) != sequenceOf(files.get(start))) {
        commits.add(files.subList(start, end));
        end = start;
      }
    }
    return commits;
  }

  /** An Avro file with the same header, and the blocks that begin in the last share of this one. */
  private static byte[] lastBlocks(byte[] avro, double share) throws IOException {
    try (var blocks =
        new org.apache.avro.file.DataFileReader<>(
            new SeekableByteArrayInput(avro), new GenericDatumReader<>())) {
      int header = (int) blocks.previousSync();
      blocks.sync(avro.length - (long) ((avro.length - header) * share));
      int start = (int) blocks.previousSync();
      return ByteBuffer.allocate(header + avro.length - start)
          .put(avro, 0, header)
          .put(avro, start, avro.length - start)
          .array();
    }
  }

  private static final class OneFile implements FileIO {
    private static final long serialVersionUID = 1L;

    private final byte[] bytes;

    OneFile(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public InputFile newInputFile(String location) {
      return new InMemoryInputFile(location, bytes);
    }

    @Override
    public OutputFile newOutputFile(String location) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void deleteFile(String location) {
      throw new UnsupportedOperationException();
    }
  }
}
