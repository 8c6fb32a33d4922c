/** The dialog that previews a write and confirms it: a rollback, a repair or an insert. */
@NullMarked
package dev.varve.views.commit;

import org.jspecify.annotations.NullMarked;
