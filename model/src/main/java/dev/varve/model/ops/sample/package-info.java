/** The sample tables. */
@NullMarked
package dev.varve.model.ops.sample;

import org.jspecify.annotations.NullMarked;
