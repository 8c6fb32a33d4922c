/** The command line. Its names, flags, JSON and exit statuses are a contract: see docs/cli.md. */
@NullMarked
package dev.varve.app.cli;

import org.jspecify.annotations.NullMarked;
