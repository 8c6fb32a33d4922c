/** SQL over the open tables: temporal clauses, the freeze and the default branch, and writes. */
@NullMarked
package dev.varve.model.sql;

import org.jspecify.annotations.NullMarked;
