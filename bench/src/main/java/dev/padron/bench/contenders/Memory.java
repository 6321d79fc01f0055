package dev.padron.bench.contenders;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Resident memory, as Linux reports it. */
final class Memory {
    private Memory() {}

    /** Children count by their proportional share, or PostgreSQL's buffers would count once for each connection. */
    static long kibibytes(ProcessHandle process) {
        return read(process, "Rss:")
                + process.descendants().mapToLong(child -> read(child, "Pss:")).sum();
    }

    private static long read(ProcessHandle process, String field) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/smaps_rollup")).stream()
                    .filter(line -> line.startsWith(field))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
