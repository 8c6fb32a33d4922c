package dev.varve.model.api.rollback;

import dev.varve.model.api.write.TableMovedException;

/**
 * A small write, described before it is made.
 *
 * @param write fails with {@link TableMovedException} if the table has changed since
 */
public record MaintenanceStep(String branch, String description, Runnable write) {}
