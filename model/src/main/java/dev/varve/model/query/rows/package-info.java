/** Filtering, sorting and paging rows. */
@NullMarked
package dev.varve.model.query.rows;

import org.jspecify.annotations.NullMarked;
