package dev.padron.storage.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.problem.Problem;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A URL of the form {@code postgres://USER[:PASSWORD]@HOST:PORT[,HOST:PORT…]/DB[?OPTIONS]}. */
public record DatabaseUrl(
        @Nullable String user, @Nullable String password, List<String> hosts, String databaseAndOptions) {
    private static final Pattern FORM = Pattern.compile(
            "postgres(?:ql)?://(?:(?<user>[^:@/]+)(?::(?<password>[^@]*))?@)?(?<hosts>[^/@]+)/(?<rest>[^@]+)");

    public static DatabaseUrl parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw Problem.invalid("the database URL must look like postgres://USER@HOST:PORT/DB");
        }
        return new DatabaseUrl(
                decode(parts.group("user")),
                decode(parts.group("password")),
                List.of(parts.group("hosts").split(",")),
                parts.group("rest"));
    }

    public String jdbcUrl() {
        return "jdbc:postgresql://" + String.join(",", hosts) + "/" + databaseAndOptions;
    }

    private static @Nullable String decode(@Nullable String text) {
        return text == null ? null : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    /** Leaves out the password and the options, which may hold another. */
    @Override
    public String toString() {
        return "postgres://" + String.join(",", hosts) + "/" + databaseAndOptions.replaceFirst("\\?.*", "");
    }
}
