/** The routes of kinds, queries and aggregates. */
@NullMarked
package dev.padron.rest.queries;

import org.jspecify.annotations.NullMarked;
