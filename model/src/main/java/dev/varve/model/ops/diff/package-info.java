/** The rows that differ between two states of a table. */
@NullMarked
package dev.varve.model.ops.diff;

import org.jspecify.annotations.NullMarked;
