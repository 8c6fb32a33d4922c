/** Rows to and from Arrow vectors. */
@NullMarked
package dev.varve.model.query.arrow;

import org.jspecify.annotations.NullMarked;
