/**
 * The one way to rows. DuckDB reads a Parquet file itself where that is known to give the rows that
 * its format's reader would.
 */
@NullMarked
package dev.varve.model.query.scan;

import org.jspecify.annotations.NullMarked;
