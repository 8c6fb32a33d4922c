/** Rows as files that other programs read. */
@NullMarked
package dev.varve.model.ops.export;

import org.jspecify.annotations.NullMarked;
