/** The embedded DuckDB, which filters and sorts rows that the formats' libraries have read. */
@NullMarked
package dev.varve.model.engine;

import org.jspecify.annotations.NullMarked;
