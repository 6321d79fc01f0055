/**
 * The shared engine: PostgreSQL over JDBC, in SQL that also runs on Citus. Uses only {@code storage} and {@code
 * problem}.
 */
@NullMarked
package dev.padron.storage.postgres;

import org.jspecify.annotations.NullMarked;
