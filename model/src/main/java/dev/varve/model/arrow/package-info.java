/** Rows to and from Arrow vectors. */
@NullMarked
package dev.varve.model.arrow;

import org.jspecify.annotations.NullMarked;
