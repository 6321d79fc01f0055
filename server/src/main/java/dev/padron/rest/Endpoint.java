package dev.padron.rest;

/** A route in the table, with what was settled for it at start-up so that no call has to look it up. */
public record Endpoint(Route route, Meter meter, Auditing auditing) {
    Endpoint(Route route) {
        this(route, new Meter(), Auditing.of(route));
    }
}
