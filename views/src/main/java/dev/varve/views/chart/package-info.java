/** Charts of a query's result, and bars for profiles. */
@NullMarked
package dev.varve.views.chart;

import org.jspecify.annotations.NullMarked;
