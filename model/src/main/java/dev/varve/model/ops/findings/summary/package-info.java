/** What each commit changed, read once and kept. */
@NullMarked
package dev.varve.model.ops.findings.summary;

import org.jspecify.annotations.NullMarked;
