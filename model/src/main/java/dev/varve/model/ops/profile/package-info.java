/** What a column holds: its nulls, its commonest values, and how the rest are spread. */
@NullMarked
package dev.varve.model.ops.profile;

import org.jspecify.annotations.NullMarked;
