/** A table's history and versions, in the words that every format is translated into. */
@NullMarked
package dev.varve.model.api.table;

import org.jspecify.annotations.NullMarked;
