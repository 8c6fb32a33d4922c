/** What a check found, and the ways from a finding to its rows and its repair. */
@NullMarked
package dev.varve.views.findings;

import org.jspecify.annotations.NullMarked;
