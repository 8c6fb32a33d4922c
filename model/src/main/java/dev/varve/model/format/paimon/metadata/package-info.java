/** Paimon's snapshots, schemas and branches, and their translation. */
@NullMarked
package dev.varve.model.format.paimon.metadata;

import org.jspecify.annotations.NullMarked;
