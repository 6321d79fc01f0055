/** Writes what the other layers have counted in Prometheus's text format. Nothing here runs until it is scraped. */
@NullMarked
package dev.padron.rest.metrics;

import org.jspecify.annotations.NullMarked;
