package dev.padron.testing;

import dev.padron.storage.Engine;
import dev.padron.storage.postgres.PostgresEngine;
import dev.padron.storage.postgres.connection.DatabaseUrl;
import dev.padron.storage.rocksdb.RocksDisk;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The engines that behaviour is tested on. */
public enum TestEngine {
    ROCKSDB,
    POSTGRESQL;

    /** A new, empty store. Each call of the supplier opens that same store again. */
    public Supplier<Engine> newStore(Path folder) {
        if (this == ROCKSDB) {
            return () -> RocksDisk.openEngine(folder.resolve("store"));
        }
        DatabaseUrl url = DatabaseUrl.parse(TestPostgres.newDatabaseUrl());
        return () -> new PostgresEngine(url);
    }
}
