package dev.padron.cli.options;

import dev.padron.crypto.encryption.SecretFile;
import dev.padron.crypto.encryption.SecretSource;
import dev.padron.problem.Problem;
import dev.padron.storage.Engine;
import dev.padron.storage.postgres.PostgresEngine;
import dev.padron.storage.postgres.connection.DatabaseUrl;
import dev.padron.storage.rocksdb.RocksDisk;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that select the store for a command that opens one directly. */
public final class StoreOptions {
    private static final Path DEFAULT_FOLDER = Path.of("padron-data");

    @Option(names = "--data", paramLabel = "DIR", description = "The embedded store's folder. Default: padron-data.")
    private @Nullable Path data;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "PostgreSQL instead: postgres://USER@HOST:PORT[,HOST:PORT...]/DB.")
    private @Nullable String database;

    @Option(
            names = "--secret-file",
            paramLabel = "FILE",
            description =
                    "The secret that encrypts the store; or set PADRON_SECRET. Default: a file in the embedded store's folder.")
    private @Nullable Path secretFile;

    /** Hidden, because other users of a machine can see a command's arguments. */
    @Option(names = "--secret", hidden = true)
    private @Nullable String secret;

    /** Call this before the store is opened, so that a missing secret changes nothing. */
    public SecretSource secret() {
        if (secret != null && secretFile != null) {
            throw Problem.invalid("give either PADRON_SECRET or --secret-file");
        }
        if (secret != null) {
            return SecretSource.of("PADRON_SECRET", secret);
        }
        if (database == null) {
            return secretFile == null
                    ? new SecretFile(folder().resolve("SECRET"), SecretFile.Access.REPLACE)
                    : new SecretFile(secretFile, SecretFile.Access.CREATE);
        }
        if (secretFile == null) {
            throw Problem.invalid(
                    "--database needs the secret that encrypts the store. Make one with `padron secret new`, keep it safe,"
                            + " and give it to every node as PADRON_SECRET or with --secret-file");
        }
        SecretSource file = new SecretFile(secretFile, SecretFile.Access.READ);
        file.read();
        return file;
    }

    /** Whether the caller named a store. */
    public boolean isGiven() {
        return data != null || database != null;
    }

    /** Opens the store. Fails for a PostgreSQL store of an older format, because an upgrade would stop its nodes. */
    public Engine open() {
        return open(false);
    }

    public Engine openForServing() {
        return open(true);
    }

    private Engine open(boolean mayUpgrade) {
        if (data != null && database != null) {
            throw Problem.invalid("give either --data or --database");
        }
        return database == null
                ? RocksDisk.openEngine(folder())
                : new PostgresEngine(DatabaseUrl.parse(database), mayUpgrade);
    }

    /** Names the store for a message, without the database password. */
    public String describe() {
        return database == null
                ? folder().toString()
                : DatabaseUrl.parse(database).toString();
    }

    private Path folder() {
        return Objects.requireNonNullElse(data, DEFAULT_FOLDER);
    }
}
