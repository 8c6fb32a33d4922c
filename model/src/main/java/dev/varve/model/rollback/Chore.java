package dev.varve.model.rollback;

import dev.varve.model.commit.TableMovedException;

/**
 * A small write, described before it is made.
 *
 * @param write fails with {@link TableMovedException} if the table has changed since
 */
public record Chore(String branch, String description, Runnable write) {}
