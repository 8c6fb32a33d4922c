/** AWS Glue. */
@NullMarked
package dev.varve.model.catalog.glue;

import org.jspecify.annotations.NullMarked;
