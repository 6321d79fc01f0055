/**
 * JSON documents at paths, and the internal records beside them: entity groups, unique lookups, indexes, expiry,
 * history and the change log. Uses {@code storage}, {@code json} and {@code problem}.
 */
@NullMarked
package dev.padron.documents;

import org.jspecify.annotations.NullMarked;
