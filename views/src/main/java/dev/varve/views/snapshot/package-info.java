/** The Snapshot tab. */
@NullMarked
package dev.varve.views.snapshot;

import org.jspecify.annotations.NullMarked;
