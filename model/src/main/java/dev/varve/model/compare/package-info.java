/** What differs between two states of a table. */
@NullMarked
package dev.varve.model.compare;

import org.jspecify.annotations.NullMarked;
