package dev.padron.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The machine's clock ticks so far, and those that a hypervisor gave to other machines, which can halve a rate. */
record ProcessorTime(long total, long stolen) {
    private static final int STOLEN_COLUMN = 7;

    static ProcessorTime now() throws IOException {
        long[] ticks = Stream.of(
                        Files.readAllLines(Path.of("/proc/stat")).getFirst().split(" +"))
                .skip(1)
                .limit(STOLEN_COLUMN + 1)
                .mapToLong(Long::parseLong)
                .toArray();
        return new ProcessorTime(LongStream.of(ticks).sum(), ticks[STOLEN_COLUMN]);
    }

    long percentStolenSince(ProcessorTime start) {
        return Math.round(100.0 * (stolen - start.stolen) / (total - start.total));
    }
}
