package dev.padron.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class HelpTest {
    private static Stream<CommandLine> withDescendants(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(HelpTest::withDescendants));
    }

    @Test
    void everyCommandShowsAnExampleOfItself() {
        assertThat(withDescendants(Padron.commandLine(Map.of())))
                .allSatisfy(command -> assertThat(command.getUsageMessage())
                        .containsPattern("(?s)\nExamples?:\n.*"
                                + command.getCommandSpec().qualifiedName()));
    }

    @Test
    void bashCompletesACommandsOptions() throws IOException {
        StringWriter script = new StringWriter();
        Padron.commandLine(Map.of()).setOut(new PrintWriter(script)).execute("completion");

        Process bash = new ProcessBuilder("bash").start();
        try (var input = bash.outputWriter()) {
            input.write(script + """
                    COMP_LINE='padron serve --tls-' COMP_WORDS=(padron serve --tls-) COMP_CWORD=2
                    _complete_padron
                    echo -n "${COMPREPLY[@]}"
                    """);
        }

        assertThat(bash.getInputStream()).hasContent("--tls-cert --tls-key");
    }
}
