/** SQL text as tokens, and failures that point at one. */
@NullMarked
package dev.varve.model.query.syntax;

import org.jspecify.annotations.NullMarked;
