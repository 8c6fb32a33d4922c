/** The window's frame: opening tables, the sidebar, dialogs and notices. */
@NullMarked
package dev.varve.views.shell;

import org.jspecify.annotations.NullMarked;
