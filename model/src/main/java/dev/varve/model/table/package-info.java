/** The vocabulary that every format is translated into. */
@NullMarked
package dev.varve.model.table;

import org.jspecify.annotations.NullMarked;
