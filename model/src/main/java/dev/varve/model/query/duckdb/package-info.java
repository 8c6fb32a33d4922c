/** The embedded DuckDB, in its sandbox. */
@NullMarked
package dev.varve.model.query.duckdb;

import org.jspecify.annotations.NullMarked;
