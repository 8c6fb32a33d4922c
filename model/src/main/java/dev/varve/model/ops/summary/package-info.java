/** Counts and sums: of the selected cells, and of the groups of a column. */
@NullMarked
package dev.varve.model.ops.summary;

import org.jspecify.annotations.NullMarked;
