/** The adapter for Apache Paimon, and the only code that imports its library. */
@NullMarked
package dev.varve.model.format.paimon;

import org.jspecify.annotations.NullMarked;
