package dev.padron.credentials.imported;

import java.security.MessageDigest;
import java.util.Locale;
import org.apache.commons.codec.digest.DigestUtils;

/** The digests that hash strings name. */
enum Digest {
    MD5("MD5", 16),
    SHA1("SHA-1", 20),
    SHA256("SHA-256", 32),
    SHA384("SHA-384", 48),
    SHA512("SHA-512", 64);

    private final String javaName;
    private final int length;

    Digest(String javaName, int length) {
        this.javaName = javaName;
        this.length = length;
    }

    static Digest named(String name) {
        String upperCase = name.toUpperCase(Locale.ROOT);
        return upperCase.equals("SHA") ? SHA1 : valueOf(upperCase);
    }

    String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }

    int length() {
        return length;
    }

    byte[] of(byte[] first, byte[] second) {
        MessageDigest digest = DigestUtils.getDigest(javaName);
        digest.update(first);
        return digest.digest(second);
    }
}
