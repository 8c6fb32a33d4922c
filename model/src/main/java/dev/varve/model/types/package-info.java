/** Column types and schemas, how they differ, and values as text, JSON and SQL. */
@NullMarked
package dev.varve.model.types;

import org.jspecify.annotations.NullMarked;
