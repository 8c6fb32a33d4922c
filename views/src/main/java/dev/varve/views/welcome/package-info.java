/** The page that shows while no table is open. */
@NullMarked
package dev.varve.views.welcome;

import org.jspecify.annotations.NullMarked;
