/** The rollback dialog: preview, confirmation and result. */
@NullMarked
package dev.varve.views.rollback;

import org.jspecify.annotations.NullMarked;
