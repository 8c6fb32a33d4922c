package dev.varve.model.storage;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalInputFile;

/** What a Parquet file says about itself: its schema, its row groups and its writer. */
public final class ParquetFooters {
  private ParquetFooters() {}

  public static ParquetMetadata read(Path file) throws IOException {
    WholeFiles.require(file, "maintenance");
    try (ParquetFileReader parquet =
        ParquetFileReader.open(
            new LocalInputFile(file),
            ParquetReadOptions.builder(new PlainParquetConfiguration()).build())) {
      return parquet.getFooter();
    }
  }
}
