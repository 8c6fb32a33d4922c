/** Planning and reading Delta versions. */
@NullMarked
package dev.varve.model.format.delta.read;

import org.jspecify.annotations.NullMarked;
