/** One figure or one row, followed through a branch's history. */
@NullMarked
package dev.varve.model.ops.find;

import org.jspecify.annotations.NullMarked;
