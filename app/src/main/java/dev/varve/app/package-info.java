/** The entry point, and the wiring of the window to the model and to the user's settings. */
@NullMarked
package dev.varve.app;

import org.jspecify.annotations.NullMarked;
