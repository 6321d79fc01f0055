/**
 * Partitioned, ordered bytes with transactions. The commit protocol lives here, once, above both engines. Knows
 * nothing of users or JSON, and uses only {@code problem}.
 */
@NullMarked
package dev.padron.storage;

import org.jspecify.annotations.NullMarked;
