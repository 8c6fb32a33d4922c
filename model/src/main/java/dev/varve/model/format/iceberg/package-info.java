/** The adapter for Apache Iceberg, and the only code that imports its library. */
@NullMarked
package dev.varve.model.format.iceberg;

import org.jspecify.annotations.NullMarked;
