/** Rollback as plan, then commit: the parts that are the same in every format. */
@NullMarked
package dev.varve.model.api.rollback;

import org.jspecify.annotations.NullMarked;
