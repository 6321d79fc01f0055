package dev.padron.bench.reference;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The reference stores keep what Padron keeps: the SHA-256 of the caller's hash. */
final class Verifier {
    private Verifier() {}

    static byte[] of(byte[] passwordHash) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(passwordHash);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    static boolean matches(byte[] verifier, byte[] passwordHash) {
        return MessageDigest.isEqual(verifier, of(passwordHash));
    }
}
