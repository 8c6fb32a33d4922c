/** Any aggregate, over each commit's new rows or each whole snapshot of a branch. */
@NullMarked
package dev.varve.model.ops.trend;

import org.jspecify.annotations.NullMarked;
