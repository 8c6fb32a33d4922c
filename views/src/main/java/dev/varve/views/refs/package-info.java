/** The dialog that creates or deletes a branch or a tag. */
@NullMarked
package dev.varve.views.refs;

import org.jspecify.annotations.NullMarked;
