/** Planning and reading Iceberg snapshots. */
@NullMarked
package dev.varve.model.format.iceberg.read;

import org.jspecify.annotations.NullMarked;
