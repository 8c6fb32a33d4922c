/** Connecting to catalogs, and browsing them. */
@NullMarked
package dev.varve.views.catalog;

import org.jspecify.annotations.NullMarked;
