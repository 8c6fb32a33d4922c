package dev.varve.model.ops.trend;

import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.types.Schema;
import java.util.List;

/** The rows that one snapshot's figures are taken from. */
record Sample(Snapshot snapshot, Schema schema, List<? extends Split> splits) {}
