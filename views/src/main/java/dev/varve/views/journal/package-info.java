/** The dialog that lists this user's writes. */
@NullMarked
package dev.varve.views.journal;

import org.jspecify.annotations.NullMarked;
