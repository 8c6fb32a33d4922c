/**
 * A Parquet file's values as a table's types, through parquet-java. The formats' own readers expect
 * what their own writers store, and misread much that an imported file holds.
 */
@NullMarked
package dev.varve.model.format.parquet;

import org.jspecify.annotations.NullMarked;
