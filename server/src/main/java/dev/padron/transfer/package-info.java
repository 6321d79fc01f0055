/** The commands' side of import, export and backup: files at one end, and a running server at the other. */
@NullMarked
package dev.padron.transfer;

import org.jspecify.annotations.NullMarked;
