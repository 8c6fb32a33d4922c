/** Filtering, sorting and paging the rows of a version. */
@NullMarked
package dev.varve.model.rows;

import org.jspecify.annotations.NullMarked;
