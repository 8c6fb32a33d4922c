/** Writes that add and remove rows: inserts, undoing one commit, restoring rows. */
@NullMarked
package dev.varve.model.ops.repair;

import org.jspecify.annotations.NullMarked;
