/** The grid of rows: a viewport over Arrow pages, with filter, sort, selection and export. */
@NullMarked
package dev.varve.views.grid;

import org.jspecify.annotations.NullMarked;
