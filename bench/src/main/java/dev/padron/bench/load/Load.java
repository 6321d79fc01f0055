package dev.padron.bench.load;

import java.io.IOException;
import java.time.Duration;

/** Work that can be put on a server. */
public interface Load {
    /** Keeps the server busy for the warm-up and the period after it, and measures that period. */
    Measurement run(Duration warmUp, Duration period) throws IOException, InterruptedException;
}
