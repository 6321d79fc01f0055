package dev.padron.bench.population;

import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** How calls are spread over the users. */
public enum Access {
    UNIFORM,
    /** Close to Zipf's law: the nth most active user gets a share in proportion to 1/n. */
    SKEWED;

    /** A number from 0 up to, and not including, {@code count}. */
    public int pick(int count) {
        var random = ThreadLocalRandom.current();
        return switch (this) {
            case UNIFORM -> random.nextInt(count);
            case SKEWED -> (int) Math.pow(count + 1, random.nextDouble()) - 1;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
