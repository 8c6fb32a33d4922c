/** What the catalogs share that hold only the address of each table's metadata file. */
@NullMarked
package dev.varve.model.catalog.pointer;

import org.jspecify.annotations.NullMarked;
