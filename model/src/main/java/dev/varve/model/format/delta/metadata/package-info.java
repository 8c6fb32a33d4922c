/** Delta's log, and its translation. */
@NullMarked
package dev.varve.model.format.delta.metadata;

import org.jspecify.annotations.NullMarked;
