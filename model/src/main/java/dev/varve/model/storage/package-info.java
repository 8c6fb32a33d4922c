/** Files: finding those that metadata names, and adding new ones safely. */
@NullMarked
package dev.varve.model.storage;

import org.jspecify.annotations.NullMarked;
