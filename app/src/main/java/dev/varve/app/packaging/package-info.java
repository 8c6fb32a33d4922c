/** Programs that the launcher and the installer run, and a user never does. */
@NullMarked
package dev.varve.app.packaging;

import org.jspecify.annotations.NullMarked;
