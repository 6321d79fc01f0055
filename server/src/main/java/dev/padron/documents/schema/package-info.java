/** A kind's JSON Schema, checked in bounded time and with no network. Uses only {@code json} and {@code problem}. */
@NullMarked
package dev.padron.documents.schema;

import org.jspecify.annotations.NullMarked;
