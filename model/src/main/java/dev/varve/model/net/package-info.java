/** What holds for any server: how a request fails, and what that says about its effect. */
@NullMarked
package dev.varve.model.net;

import org.jspecify.annotations.NullMarked;
