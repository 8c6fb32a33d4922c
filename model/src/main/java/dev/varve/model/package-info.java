/** Failures, cancellation and wording that every part of the model shares. */
@NullMarked
package dev.varve.model;

import org.jspecify.annotations.NullMarked;
