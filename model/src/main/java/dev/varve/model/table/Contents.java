package dev.varve.model.table;

import java.util.List;

/** The files of one version. Reads metadata on first use, and is safe to share across threads. */
public interface Contents {
  List<Split> splits();

  List<TableFile> files();

  Partitioning partitioning();
}
