/** The HTTP edge: Vert.x reads requests, and each is handled on a virtual thread. Uses {@code rest}. */
@NullMarked
package dev.padron.rest.http;

import org.jspecify.annotations.NullMarked;
