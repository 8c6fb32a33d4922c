/** Which commit broke a table, and how. docs/findings.md has the method. */
@NullMarked
package dev.varve.model.ops.findings;

import org.jspecify.annotations.NullMarked;
