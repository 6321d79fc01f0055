package dev.padron.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.padron.json.Json;
import dev.padron.storage.Engine;
import dev.padron.storage.rocksdb.RocksDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each test in a new Chromium tab against a new server. A test fails on any error in the browser's console, which
 * is also where violations of the content security policy go, and on any request that leaves the server.
 */
public abstract class BrowserTest {
    protected static final String ACTOR = "Zoë 田中";

    private static final int TIMEOUT_MILLIS = 20_000;

    protected final TestClock clock = new TestClock();
    protected TestServer server;
    protected Caller api;
    protected Page page;

    private final List<String> faults = new ArrayList<>();
    private final List<String> expectedFailures = new ArrayList<>();

    @BeforeEach
    void openTab(@TempDir Path folder) throws IOException {
        page = Chromium.browser().newPage();
        server = new TestServer(newEngine(folder), clock);
        api = server.admin();
        page.setDefaultTimeout(TIMEOUT_MILLIS);
        PlaywrightAssertions.setDefaultAssertionTimeout(TIMEOUT_MILLIS);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error") && expectedFailures.stream().noneMatch(message.text()::contains)) {
                faults.add(message.text() + " at " + message.location());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(server.url() + "/") || request.url().contains(TestServer.ADMIN_KEY)) {
                faults.add("a request to " + request.url());
            }
        });
    }

    /** The embedded engine, unless a test class overrides this. */
    protected Engine newEngine(Path folder) throws IOException {
        return RocksDisk.openEngine(folder);
    }

    @AfterEach
    void closeTab() {
        if (server != null) {
            page.context().close();
            server.close();
        }
        assertThat(faults).isEmpty();
    }

    /** Chromium logs each HTTP error status as a console error, so a test must declare the statuses that it expects. */
    protected void expectErrorStatuses(int... statuses) {
        for (int status : statuses) {
            expectFailure("the server responded with a status of " + status);
        }
    }

    protected void expectFailure(String logged) {
        expectedFailures.add(logged);
    }

    /** @param place the URL's fragment, such as {@code /users} */
    protected void signIn(String place) {
        signIn(place, TestServer.ADMIN_KEY);
    }

    protected void signIn(String place, String key) {
        page.navigate(server.url() + "/console#" + place);
        field("Your name").fill(ACTOR);
        field("API key").fill(key);
        field("API key").press("Enter");
        expect(button("Sign out")).isAttached();
    }

    protected String newKey(String... scopes) {
        return api.post("/v1/keys", "{'name': 'help desk', 'scopes': %s}", Json.strings(List.of(scopes)))
                .expect(201)
                .at("/key");
    }

    protected void visit(String place) {
        page.evaluate("place => { location.hash = place; }", place);
    }

    protected Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true))
                .and(page.locator("input, textarea, select"));
    }

    /** Types into a picker, and chooses the first match with that text. */
    protected void pick(String label, String typed, String choice) {
        field(label).fill(typed);
        page.locator("[role=listbox]").getByText(choice).first().click();
    }

    /** @param unit in the plural, such as {@code days} */
    protected void setPeriod(String label, int amount, String unit) {
        field(label).fill(String.valueOf(amount));
        field(label + ": unit").selectOption(unit);
    }

    protected Locator button(String name) {
        return named(AriaRole.BUTTON, name);
    }

    protected Locator link(String name) {
        return named(AriaRole.LINK, name);
    }

    protected Locator named(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    protected Locator rows() {
        return page.locator("tbody tr");
    }

    protected void clickInRow(String rowText, String button) {
        rows().filter(new Locator.FilterOptions().setHasText(rowText))
                .locator(button(button))
                .click();
    }

    /** Presses the open dialog's main button, and waits until that has worked. */
    protected void confirm() {
        ElementHandle sent = page.locator("dialog[open] [type=submit]").elementHandle();
        sent.click();
        page.waitForFunction("button => !button.isConnected", sent);
    }

    protected void expectText(String... texts) {
        for (String text : texts) {
            expect(page.locator("body")).containsText(text);
        }
    }

    protected static LocatorAssertions expect(Locator locator) {
        return PlaywrightAssertions.assertThat(locator);
    }
}
