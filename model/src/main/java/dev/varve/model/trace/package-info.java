/** One figure or one row, followed through a branch's history. */
@NullMarked
package dev.varve.model.trace;

import org.jspecify.annotations.NullMarked;
