package dev.padron.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine's own Chromium, started once for all tests. Nothing is downloaded. */
final class Chromium {
    private static final String MISSING = "the console's tests need chromium on the PATH, or its path in CHROMIUM";

    private static Browser browser;

    private Chromium() {}

    /** With no browser installed, the test is skipped, or fails if CI is true. */
    static synchronized Browser browser() {
        if (browser == null) {
            browser = launch(
                    installed().orElseGet(() -> "true".equals(System.getenv("CI")) ? fail(MISSING) : abort(MISSING)));
        }
        return browser;
    }

    private static Optional<Path> installed() {
        Stream<Path> onPath = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser").map(name -> Path.of(folder, name)));
        String chosen = System.getenv("CHROMIUM");
        return (chosen == null ? onPath : Stream.of(Path.of(chosen)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private static Browser launch(Path executable) {
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(executable)
                        .setArgs(List.of("--disable-gpu", "--disable-quic")));
    }
}
