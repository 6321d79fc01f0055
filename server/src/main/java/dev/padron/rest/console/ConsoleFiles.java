package dev.padron.rest.console;

import dev.padron.credentials.Digests;
import dev.padron.problem.Problem;
import dev.padron.rest.Response;
import dev.padron.rest.Routes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The console's files, from the jar. They hold no data, and so need no key. */
public final class ConsoleFiles {
    public static final String PATH = "/console";

    /** No step can be a dot, so no name leads out of the console's folder. */
    private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9/-]{0,100}\\.([a-z]+)");

    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml");

    /** With Trusted Types required and none allowed, the browser refuses to turn any string into markup. */
    private static final String POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'",
            "trusted-types 'none'");

    private ConsoleFiles() {}

    public static void addTo(Routes routes) {
        routes.open("/", _ -> Response.empty(302).header("Location", PATH));
        routes.open(PATH, _ -> file("index.html"));
        routes.open(PATH + "/{file*}", call -> file(String.join("/", call.remainingSteps())));
    }

    private static Response file(String name) {
        Matcher parts = NAME.matcher(name);
        String type = parts.matches() ? TYPES.get(parts.group(1)) : null;
        if (type == null) {
            throw noSuchFile();
        }
        byte[] content = read(name);
        return Response.of(200, type, content)
                .tag(Digests.fingerprint(content))
                .header("Cache-Control", "no-cache")
                .header("Content-Security-Policy", POLICY)
                .header("Cross-Origin-Opener-Policy", "same-origin")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Referrer-Policy", "no-referrer")
                .header("X-Content-Type-Options", "nosniff");
    }

    private static byte[] read(String name) {
        try (InputStream in = ConsoleFiles.class.getResourceAsStream(PATH + "/" + name)) {
            if (in == null) {
                throw noSuchFile();
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Problem noSuchFile() {
        return Problem.notFound("the console has no such file");
    }
}
