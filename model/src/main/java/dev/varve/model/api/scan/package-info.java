/** What is asked of a version, and the splits that answer it. */
@NullMarked
package dev.varve.model.api.scan;

import org.jspecify.annotations.NullMarked;
