/**
 * SQL over the open tables: temporal clauses, the freeze and the default branch, and statements.
 */
@NullMarked
package dev.varve.model.query.sql;

import org.jspecify.annotations.NullMarked;
