package dev.varve.model.ops.journal;

import dev.varve.model.ops.diff.RowEffect;
import org.jspecify.annotations.Nullable;

/**
 * What the journal keeps of a write beyond its plan.
 *
 * @param statement the SQL that asked for it, if any did
 * @param effect as the preview showed it; null if it had not been counted
 */
public record WriteDetails(@Nullable String statement, @Nullable RowEffect effect) {}
