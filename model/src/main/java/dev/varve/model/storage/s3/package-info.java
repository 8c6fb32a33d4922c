/** S3 as a Java file system, so that the adapters read an object as they read a file. */
@NullMarked
package dev.varve.model.storage.s3;

import org.jspecify.annotations.NullMarked;
