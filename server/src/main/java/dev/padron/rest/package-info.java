/**
 * The table of routes with their scopes, and what all calls share: keys, preconditions, idempotency and errors. It
 * knows no transport, so single calls and batches take one path. No rules live here.
 */
@NullMarked
package dev.padron.rest;

import org.jspecify.annotations.NullMarked;
