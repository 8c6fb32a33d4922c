/** What all writes share: a plan, its preview and checks, and the one commit. */
@NullMarked
package dev.varve.model.api.write;

import org.jspecify.annotations.NullMarked;
