package dev.padron.http.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.Caller;
import dev.padron.testing.Reply;
import dev.padron.testing.TestClock;
import dev.padron.testing.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleFilesTest {
    @Test
    void theFilesNeedNoKeyAndNothingElseInTheJarIsServed(@TempDir Path folder) {
        try (TestServer server = new TestServer(RocksDisk.openEngine(folder), new TestClock())) {
            Caller anyone = new Caller(server.url(), Map.of());

            assertThat(anyone.get("/").expect(302).header("Location")).isEqualTo("/console");
            Reply page = anyone.get("/console").expect(200);
            assertThat(page.header("Content-Security-Policy"))
                    .contains("default-src 'none'", "frame-ancestors 'none'", "require-trusted-types-for 'script'")
                    .doesNotContain("unsafe");
            assertThat(page.header("X-Content-Type-Options")).isEqualTo("nosniff");
            assertThat(anyone.get("/console/lib/api.js").header("Content-Type")).startsWith("text/javascript");
            anyone.with("If-None-Match", page.header("ETag")).get("/console/").expect(304);
            for (String name : List.of("missing.js", "lib", "lib/%2E%2E/main.js", "..%2Fsimplelogger.properties")) {
                anyone.get("/console/" + name).expectProblem(404, "not-found");
            }
        }
    }
}
