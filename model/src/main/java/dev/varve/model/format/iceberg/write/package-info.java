/** Rollbacks, row edits and refs in Iceberg. */
@NullMarked
package dev.varve.model.format.iceberg.write;

import org.jspecify.annotations.NullMarked;
