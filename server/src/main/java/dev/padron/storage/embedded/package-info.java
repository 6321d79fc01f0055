/**
 * The embedded engine: a record cache and a journal of activity records, in front of a {@link
 * dev.padron.storage.embedded.Disk}. Uses only {@code storage} and the base packages.
 */
@NullMarked
package dev.padron.storage.embedded;

import org.jspecify.annotations.NullMarked;
