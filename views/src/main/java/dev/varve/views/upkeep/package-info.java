/** Finishing a half-made rollback, and releasing guard tags. */
@NullMarked
package dev.varve.views.upkeep;

import org.jspecify.annotations.NullMarked;
