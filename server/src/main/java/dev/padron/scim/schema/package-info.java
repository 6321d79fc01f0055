/**
 * SCIM's attributes (RFC 7643), and what is done with them on plain JSON: naming, reading, patching and trimming. Uses
 * the filter language, and {@code users} to compare logins.
 */
@NullMarked
package dev.padron.scim.schema;

import org.jspecify.annotations.NullMarked;
