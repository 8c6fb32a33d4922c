/** The Schema tab. */
@NullMarked
package dev.varve.views.schema;

import org.jspecify.annotations.NullMarked;
