package dev.padron.credentials.imported;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One pass of a digest over a password and its salt, which may be empty: too fast to be stored as it is. */
final class SaltedDigest implements Verifier {
    private static final String RECIPE =
            "(?<digest>md5|sha(1|256|384|512))\\$(?<position>prefix|suffix)\\$(?<salt>[^$]*)";
    private static final Pattern SALTED = Pattern.compile("\\$salted-" + RECIPE + "\\$(?<key>[^$]+)");
    private static final Pattern WRAPPED = Pattern.compile("\\$wrapped-" + RECIPE + "(?<argon2>\\$argon2id\\$.+)");
    private static final Pattern DJANGO =
            Pattern.compile("(?<digest>md5|sha1)\\$(?<salt>[^$]*)\\$(?<key>\\p{XDigit}{32,40})");
    private static final Pattern LDAP =
            Pattern.compile("(?i)\\{(?<salted>S)?(?<digest>MD5|SHA(256|384|512)?)}(?<bytes>.+)");

    private final Digest digest;
    private final boolean saltFirst;
    private final byte[] salt;
    private final byte[] key;

    private SaltedDigest(HashParts parts, boolean saltFirst, byte[] salt, byte[] key) {
        this.digest = Digest.named(parts.text("digest"));
        this.saltFirst = saltFirst;
        this.salt = salt;
        this.key = key;
        parts.require(key.length == digest.length());
    }

    static Verifier parse(String text) {
        HashParts parts = HashParts.of("salted digest", SALTED, text);
        return new SaltedDigest(parts, saltComesFirst(parts), parts.base64("salt"), parts.base64("key"));
    }

    static Verifier parseWrapped(String text) {
        HashParts parts = HashParts.of("wrapped digest", WRAPPED, text);
        Function<String, byte[]> inner =
                recipe(Digest.named(parts.text("digest")), saltComesFirst(parts), parts.base64("salt"));
        Argon2 outer = Argon2.parse(parts.text("argon2"));
        return password -> outer.isHashOf(inner.apply(password));
    }

    static Verifier django(String text) {
        HashParts parts = HashParts.of("Django digest", DJANGO, text);
        parts.require(parts.text("key").length() % 2 == 0);
        return new SaltedDigest(parts, true, parts.utf8("salt"), HexFormat.of().parseHex(parts.text("key")));
    }

    /** The salt follows the digest, in one run of padded base64. */
    static Verifier ldap(String text) {
        HashParts parts = HashParts.of("LDAP", LDAP, text);
        byte[] bytes = parts.base64("bytes");
        int length = Digest.named(parts.text("digest")).length();
        parts.require(parts.text("bytes").length() % 4 == 0);
        parts.require(parts.has("salted") ? bytes.length > length : bytes.length == length);
        byte[] salt = Arrays.copyOfRange(bytes, length, bytes.length);
        return new SaltedDigest(parts, false, salt, Arrays.copyOf(bytes, length));
    }

    @Override
    public boolean accepts(String password) {
        return MessageDigest.isEqual(key, recipe(digest, saltFirst, salt).apply(password));
    }

    /** The recipe stays readable, and the digest that it gives is replaced by its Argon2id hash. */
    String wrap(int memoryKiB, int iterations, byte[] outerSalt) {
        return "$wrapped-" + digest.spelling() + (saltFirst ? "$prefix$" : "$suffix$") + HashParts.unpadded(salt)
                + Argon2.hash(key, outerSalt, memoryKiB, iterations);
    }

    private static boolean saltComesFirst(HashParts parts) {
        return parts.text("position").equals("prefix");
    }

    private static Function<String, byte[]> recipe(Digest digest, boolean saltFirst, byte[] salt) {
        return password ->
                saltFirst ? digest.of(salt, password.getBytes(UTF_8)) : digest.of(password.getBytes(UTF_8), salt);
    }
}
