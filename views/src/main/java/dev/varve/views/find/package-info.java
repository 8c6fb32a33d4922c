/**
 * Finding when something went wrong: a condition, a column's figures or a row, followed over time.
 */
@NullMarked
package dev.varve.views.find;

import org.jspecify.annotations.NullMarked;
