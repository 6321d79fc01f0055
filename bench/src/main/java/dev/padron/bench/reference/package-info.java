/** What a team would write by hand: the two hot calls on Redis, on PostgreSQL and on nothing. Uses population. */
@NullMarked
package dev.padron.bench.reference;

import org.jspecify.annotations.NullMarked;
