/** Checks lookups and indexes against the documents that they are derived from, and mends them. */
@NullMarked
package dev.padron.documents.verify;

import org.jspecify.annotations.NullMarked;
