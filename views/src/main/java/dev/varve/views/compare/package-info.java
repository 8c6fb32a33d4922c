/** The Compare tab. */
@NullMarked
package dev.varve.views.compare;

import org.jspecify.annotations.NullMarked;
