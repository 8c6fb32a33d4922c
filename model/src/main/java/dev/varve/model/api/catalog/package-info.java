/** What a kind of catalog implements, and the connection that it is given. */
@NullMarked
package dev.varve.model.api.catalog;

import org.jspecify.annotations.NullMarked;
