package dev.padron.transfer.formats;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.padron.credentials.imported.ImportedHash;
import dev.padron.problem.Problem;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds the fields of a foreign record that must not land in a profile, where every reader would see them. */
public final class Secrets {
    /** Matched against a name's words, joined by underscores. {@code password_changed_at} is no secret. */
    private static final Pattern NAME = Pattern.compile(
            "(.*(password|passwd|passphrase|passcode|secret|token|credential|apikey)"
                    + "|(.*_)?(pw|pwd|pword|pass|pin|salt|hash|otp|totp|answer"
                    + "|(api|private|access|secret|session|activation|auth|reset|encryption)_?key"
                    + "|(recovery|backup|reset|verification|confirmation|activation)_?code|security_?stamp))"
                    + "s?(_?(hash|hashes|hashed|digest|salt|history|hint|key|value|data|seed|new|current|old|plain|\\d+))*");

    private static final LoadingCache<String, Boolean> IS_SECRET_NAME = Caffeine.newBuilder()
            .maximumSize(10_000)
            .build(name -> NAME.matcher(words(name)).matches());

    private Secrets() {}

    /** Removes, at any depth, each field that is named like a secret or holds a password hash. */
    public static void remove(JsonNode value, Consumer<String> removed) {
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(field -> {
                boolean secret = isSecret(field.getKey(), field.getValue());
                if (secret) {
                    removed.accept(field.getKey());
                }
                return secret;
            });
        }
        value.forEach(child -> remove(child, removed));
    }

    private static boolean isSecret(String name, JsonNode value) {
        if (value.isBoolean() || value.isNull()) {
            return false;
        }
        return IS_SECRET_NAME.get(name) || isHash(value) || isHash(value.path(0));
    }

    static boolean isHash(JsonNode value) {
        String text = value.stringValue("");
        if (text.indexOf('$') < 0 && !text.startsWith("{") && !text.startsWith("AQAAAA")) {
            return false;
        }
        try {
            ImportedHash.parse(text);
            return true;
        } catch (Problem notAHash) {
            return false;
        }
    }

    private static String words(String name) {
        String tail = name.substring(Math.max(0, name.length() - 100));
        return tail.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{N}]+", "_").toLowerCase(Locale.ROOT);
    }
}
