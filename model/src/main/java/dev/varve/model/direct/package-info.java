/**
 * The fast path: DuckDB reads a local Parquet file itself. It is taken only where the file is known
 * to give the rows that its format's reader would.
 */
@NullMarked
package dev.varve.model.direct;

import org.jspecify.annotations.NullMarked;
