/**
 * Queries and aggregates. An index only proposes documents; each is then read, tested and placed by its own content,
 * so an answer never depends on which indexes exist. Uses the rest of {@code documents}, and {@code storage}.
 */
@NullMarked
package dev.padron.documents.query;

import org.jspecify.annotations.NullMarked;
