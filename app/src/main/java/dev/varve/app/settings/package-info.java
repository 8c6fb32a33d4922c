/** What Varve remembers for a user between runs. */
@NullMarked
package dev.varve.app.settings;

import org.jspecify.annotations.NullMarked;
