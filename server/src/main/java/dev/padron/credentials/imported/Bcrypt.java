package dev.padron.credentials.imported;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;

/** bcrypt, which reads the first 72 bytes, and the variants that digest a password first to get round that. */
final class Bcrypt {
    private static final Pattern LAYOUT = Pattern.compile("\\$2[aby]\\$(?<cost>\\d\\d)\\$[./A-Za-z0-9]{53}");
    private static final int MIN_COST = 4;
    private static final int MAX_COST = 16;

    private Bcrypt() {}

    static Verifier plain(String text) {
        return over(text, password -> password);
    }

    static Verifier django(String text) {
        return over(text, DigestUtils::sha256Hex);
    }

    static Verifier wordPress(String text) {
        return over(text.substring("$wp".length()), password -> {
            byte[] digest = new HmacUtils(HmacAlgorithms.HMAC_SHA_384, "wp-sha384").hmac(password);
            return Base64.getEncoder().encodeToString(digest);
        });
    }

    private static Verifier over(String text, UnaryOperator<String> prepare) {
        HashParts parts = HashParts.of("bcrypt", LAYOUT, text);
        parts.require(parts.number("cost") >= MIN_COST);
        parts.cap("cost", parts.number("cost"), MAX_COST);
        return password ->
                OpenBSDBCrypt.checkPassword(text, prepare.apply(password).getBytes(UTF_8));
    }
}
