/**
 * The routes of documents: single ones, trees, history, transactions, counters and the change feed. Uses {@code rest},
 * the domain and {@code documents}.
 */
@NullMarked
package dev.padron.rest.documents;

import org.jspecify.annotations.NullMarked;
