/** The change feed, read from the log that each commit writes. Uses {@code documents} and {@code storage}. */
@NullMarked
package dev.padron.documents.feed;

import org.jspecify.annotations.NullMarked;
