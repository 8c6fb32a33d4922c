package dev.varve.model.query.rows;

/** A column to sort by, known by its field id. Nulls come last in both directions. */
public record SortKey(int fieldId, boolean descending) {}
