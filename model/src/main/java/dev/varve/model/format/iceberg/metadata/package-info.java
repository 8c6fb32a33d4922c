/** Iceberg's metadata files, who keeps them, and their translation. */
@NullMarked
package dev.varve.model.format.iceberg.metadata;

import org.jspecify.annotations.NullMarked;
