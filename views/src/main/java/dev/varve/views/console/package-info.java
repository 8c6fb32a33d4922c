/** The SQL tab. */
@NullMarked
package dev.varve.views.console;

import org.jspecify.annotations.NullMarked;
