/** The values that a body has in an index or a unique field. Knows nothing of storage; uses {@code filter}. */
@NullMarked
package dev.padron.documents.index;

import org.jspecify.annotations.NullMarked;
