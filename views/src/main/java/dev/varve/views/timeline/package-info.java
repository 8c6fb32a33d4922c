/** The timeline with its slider, and the history list beside it. */
@NullMarked
package dev.varve.views.timeline;

import org.jspecify.annotations.NullMarked;
