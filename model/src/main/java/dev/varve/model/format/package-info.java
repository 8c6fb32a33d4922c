/** What the formats share. */
@NullMarked
package dev.varve.model.format;

import org.jspecify.annotations.NullMarked;
