/** Rows as files that other programs read. */
@NullMarked
package dev.varve.model.export;

import org.jspecify.annotations.NullMarked;
