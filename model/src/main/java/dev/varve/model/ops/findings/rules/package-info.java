/** The ways in which a commit can be unlike those before it. */
@NullMarked
package dev.varve.model.ops.findings.rules;

import org.jspecify.annotations.NullMarked;
