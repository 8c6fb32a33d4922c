/** Rollbacks and row edits in Delta. */
@NullMarked
package dev.varve.model.format.delta.write;

import org.jspecify.annotations.NullMarked;
