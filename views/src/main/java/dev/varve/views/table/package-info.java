/** One open table: its header, timeline and tabs. */
@NullMarked
package dev.varve.views.table;

import org.jspecify.annotations.NullMarked;
