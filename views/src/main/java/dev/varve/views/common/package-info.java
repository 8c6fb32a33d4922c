/** What all features of the window share: background work, texts, and the ways to the desktop. */
@NullMarked
package dev.varve.views.common;

import org.jspecify.annotations.NullMarked;
