package dev.padron.credentials.imported;

/** A parsed hash, whose cost is known to be within the caps. */
interface Verifier {
    boolean accepts(String password);
}
