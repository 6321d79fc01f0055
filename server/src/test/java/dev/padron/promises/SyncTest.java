package dev.padron.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.padron.storage.embedded.EmbeddedEngine;
import dev.padron.storage.postgres.PostgresEngine;
import dev.padron.storage.postgres.connection.DatabaseUrl;
import dev.padron.storage.rocksdb.LogSyncs;
import dev.padron.storage.rocksdb.RocksDisk;
import dev.padron.testing.Caller;
import dev.padron.testing.TestPostgres;
import dev.padron.testing.TestServer;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks that each write is synced before its response. Killing the process can't show that: the page cache survives.
 */
class SyncTest {
    private static final int WRITES_OF_EACH_TYPE = TestScale.pick(4, 200);

    @Test
    void rocksDbSyncsItsLogBeforeEachResponse(@TempDir Path folder) {
        RocksDisk disk = new RocksDisk(folder);
        try (TestServer node = new TestServer(new EmbeddedEngine(disk), InstantSource.system())) {
            assertEachResponseFollowsASync(node.admin(), () -> LogSyncs.of(disk), () -> LogSyncs.of(disk));
        }
    }

    @Test
    void postgreSqlFlushesItsLogBeforeEachResponseEvenIfItsDefaultIsNotTo() {
        String url = TestPostgres.newDatabaseUrl() + "&options=-c%20synchronous_commit=off";
        assertThat(TestPostgres.query(url, "SHOW synchronous_commit")).isEqualTo("off");
        try (TestServer node = new TestServer(new PostgresEngine(DatabaseUrl.parse(url)), InstantSource.system())) {
            assertEachResponseFollowsASync(
                    node.admin(),
                    () -> Long.parseLong(TestPostgres.query(url, "SELECT pg_current_wal_insert_lsn() - '0/0'")),
                    () -> Long.parseLong(TestPostgres.query(url, "SELECT pg_current_wal_flush_lsn() - '0/0'")));
        }
    }

    private static void assertEachResponseFollowsASync(Caller api, LongSupplier endOfLog, LongSupplier syncedUpTo) {
        List<Register> registers = Register.mixed(api);
        for (int serial = 1; serial <= WRITES_OF_EACH_TYPE; serial++) {
            for (Register register : registers) {
                long before = endOfLog.getAsLong();
                assertThat(register.write().apply(api, serial).status()).isLessThan(300);
                assertThat(syncedUpTo.getAsLong()).as(register.name()).isGreaterThan(before);
            }
        }
    }
}
