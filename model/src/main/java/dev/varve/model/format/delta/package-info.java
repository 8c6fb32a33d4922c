/** The adapter for Delta Lake, and the only code that imports Delta Kernel. */
@NullMarked
package dev.varve.model.format.delta;

import org.jspecify.annotations.NullMarked;
