/** Rollbacks, row edits, refs and guards in Paimon. */
@NullMarked
package dev.varve.model.format.paimon.write;

import org.jspecify.annotations.NullMarked;
