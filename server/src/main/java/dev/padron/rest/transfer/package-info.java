/** The routes behind the import, export, backup and verify commands. */
@NullMarked
package dev.padron.rest.transfer;

import org.jspecify.annotations.NullMarked;
