/** Cell values as text, JSON and SQL. */
@NullMarked
package dev.varve.model.values;

import org.jspecify.annotations.NullMarked;
