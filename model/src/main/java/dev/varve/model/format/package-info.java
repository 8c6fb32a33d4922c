/** Opens whatever a user hands over, through the adapter of its format. */
@NullMarked
package dev.varve.model.format;

import org.jspecify.annotations.NullMarked;
