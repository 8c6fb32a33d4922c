/** Planning and reading Paimon snapshots. */
@NullMarked
package dev.varve.model.format.paimon.read;

import org.jspecify.annotations.NullMarked;
