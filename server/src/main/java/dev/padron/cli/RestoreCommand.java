package dev.padron.cli;

import dev.padron.problem.Problem;
import dev.padron.storage.Engine;
import dev.padron.storage.backup.BackupFile;
import dev.padron.storage.backup.Restore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Fills an empty store, of either engine, from a backup. */
@Command(
        name = "restore",
        description = "Fill an empty store from a backup.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  padron restore monday.padron --data restored",
            "  padron restore monday.padron --database postgres://padron@db1:5432/padron"
        })
final class RestoreCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A backup from either engine.")
    private Path file;

    @Mixin
    private StoreOptions store;

    @Override
    public Integer call() throws IOException {
        if (!Files.isRegularFile(file)) {
            throw Problem.invalid("there is no file " + file);
        }
        // Checked before the store is opened, since opening it makes its folder or tables.
        BackupFile backup = BackupFile.check(file);
        try (Engine engine = store.open()) {
            long records = Restore.run(backup, engine);
            spec.commandLine()
                    .getOut()
                    .printf(
                            "Restored %s records into %s. The backup's API keys work there.%n",
                            records, store.describe());
        }
        return 0;
    }
}
