/**
 * Turns other systems' exports into the records that the import route takes: one class a system, over one table of
 * field names. Uses {@code transfer.files}, and never a store or a server.
 */
@NullMarked
package dev.padron.transfer.formats;

import org.jspecify.annotations.NullMarked;
