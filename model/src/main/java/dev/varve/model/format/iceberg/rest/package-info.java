/** Iceberg's REST catalog protocol. */
@NullMarked
package dev.varve.model.format.iceberg.rest;

import org.jspecify.annotations.NullMarked;
