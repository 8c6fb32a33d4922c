package dev.varve.model.format.iceberg.metadata;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.storage.NewFiles;
import java.util.List;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A table's next metadata, both whole and as the steps that lead to it.
 *
 * @param revived the earlier snapshot whose files the new one brings back, if it does
 */
public record Proposal(
    ObjectNode json,
    TableMetadata metadata,
    List<MetadataUpdate> steps,
    @Nullable Snapshot revived,
    NewFiles files) {}
