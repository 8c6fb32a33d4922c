/** What the values of a column are like. */
@NullMarked
package dev.varve.views.profile;

import org.jspecify.annotations.NullMarked;
