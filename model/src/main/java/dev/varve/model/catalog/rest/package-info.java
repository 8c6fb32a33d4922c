/** Iceberg's REST catalog protocol. */
@NullMarked
package dev.varve.model.catalog.rest;

import org.jspecify.annotations.NullMarked;
