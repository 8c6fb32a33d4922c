/** What a format implements, and the way from a path to its table. */
@NullMarked
package dev.varve.model.api;

import org.jspecify.annotations.NullMarked;
