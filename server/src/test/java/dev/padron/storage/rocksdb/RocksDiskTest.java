package dev.padron.storage.rocksdb;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksDiskTest {
    @Test
    void aFolderThatIsInUseIsRefusedClearly(@TempDir Path folder) {
        try (RocksDisk _ = new RocksDisk(folder)) {
            assertThatThrownBy(() -> new RocksDisk(folder))
                    .hasMessageContaining("another Padron process is using " + folder);
        }
    }
}
