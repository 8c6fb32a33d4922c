/** What is wrong with a table. */
@NullMarked
package dev.varve.model.ops.check;

import org.jspecify.annotations.NullMarked;
