/** The local record of every write. */
@NullMarked
package dev.varve.model.ops.journal;

import org.jspecify.annotations.NullMarked;
