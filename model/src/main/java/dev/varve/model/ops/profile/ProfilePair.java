package dev.varve.model.ops.profile;

import dev.varve.model.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Two profiles to draw over each other.
 *
 * @param sharedType that of the top values and the bins' bounds, which are then the same on both
 *     sides and in the same order. Null if the columns cannot be compared, and each has its own.
 */
public record ProfilePair(ColumnProfile a, ColumnProfile b, @Nullable DataType sharedType) {}
