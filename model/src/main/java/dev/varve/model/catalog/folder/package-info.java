/** A plain warehouse folder. */
@NullMarked
package dev.varve.model.catalog.folder;

import org.jspecify.annotations.NullMarked;
