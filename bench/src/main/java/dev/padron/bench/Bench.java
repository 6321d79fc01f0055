package dev.padron.bench;

import dev.padron.bench.contenders.Contender;
import dev.padron.bench.contenders.KeycloakContender;
import dev.padron.bench.contenders.PadronContender;
import dev.padron.bench.contenders.ReferenceContender;
import dev.padron.bench.report.Chart;
import dev.padron.bench.report.Results;
import dev.padron.bench.report.Tables;
import dev.padron.bench.workloads.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The benchmark's command. It exits with 1 if any answer was wrong. */
@Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        sortOptions = false,
        description = "Measures Padron and its alternatives in turn, and writes results.md and results.svg.")
public final class Bench implements Callable<Integer> {
    @Mixin
    private Options options;

    @Spec
    private CommandSpec command;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Contender> contenders = contenders();
        checkNames(contenders);
        Results results = Results.read(options.folder.resolve("results.json"));
        boolean allRight = true;
        for (Contender contender : contenders.stream().filter(this::hasRows).toList()) {
            for (int users :
                    options.sizes.stream().map(contender::users).distinct().toList()) {
                try {
                    allRight &= new Trial(contender, users, options, results).run();
                } finally {
                    report(results);
                }
            }
        }
        System.err.println("The report is " + options.folder.resolve("results.md"));
        return allRight ? 0 : 1;
    }

    private List<Contender> contenders() throws IOException {
        Path project = Path.of(System.getProperty("padron.root"));
        String secret = secret();
        return List.of(
                new ReferenceContender("nothing", secret),
                new PadronContender(project.resolve("padron"), secret, false),
                new ReferenceContender("redis", secret),
                new PadronContender(project.resolve("padron"), secret, true),
                new ReferenceContender("postgres", secret),
                new KeycloakContender(project, secret));
    }

    /** The administrator's key of every system in the folder. It stays, as their data does. */
    private String secret() throws IOException {
        Path file = Files.createDirectories(options.folder).resolve("admin.key");
        if (Files.notExists(file)) {
            Files.writeString(file, UUID.randomUUID().toString());
        }
        return Files.readString(file);
    }

    private void checkNames(List<Contender> contenders) {
        requireKnown("system", options.systems, contenders.stream().map(Contender::name));
        Stream<String> workloads =
                contenders.stream().flatMap(each -> each.workloads().stream()).map(Workload::name);
        requireKnown(
                "workload",
                options.workloads,
                Stream.of(workloads, Stream.of(Options.RESTART, Options.TARGETS), Options.ENDURANCE.stream())
                        .flatMap(names -> names));
    }

    private void requireKnown(String what, List<String> given, Stream<String> names) {
        var known = new TreeSet<>(names.toList());
        known.add(Options.ALL);
        for (String name : given) {
            if (!known.contains(name)) {
                throw new ParameterException(
                        command.commandLine(), "There is no %s named %s. Choose from %s".formatted(what, name, known));
            }
        }
    }

    private boolean hasRows(Contender contender) {
        return options.includes(contender)
                && (options.includesRestart()
                        || Options.ENDURANCE.stream().anyMatch(run -> options.includesEndurance(run, contender))
                        || !options.workloadsOf(contender).isEmpty());
    }

    private void report(Results results) throws IOException {
        results.write(options.folder.resolve("results.json"));
        Files.writeString(options.folder.resolve("results.md"), Tables.of(results));
        Files.writeString(options.folder.resolve("results.svg"), Chart.of(results));
    }
}
