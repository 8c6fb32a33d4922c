/** Saved connections, their secrets, and the way from any address to a table. */
@NullMarked
package dev.varve.model.catalog;

import org.jspecify.annotations.NullMarked;
