/** Iceberg's SQL catalog, in SQLite or PostgreSQL. */
@NullMarked
package dev.varve.model.catalog.jdbc;

import org.jspecify.annotations.NullMarked;
