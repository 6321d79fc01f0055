/** JSON as Padron reads, checks, patches and writes it. Uses only {@code problem}. */
@NullMarked
package dev.padron.json;

import org.jspecify.annotations.NullMarked;
