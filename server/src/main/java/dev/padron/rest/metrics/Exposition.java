package dev.padron.rest.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.StringJoiner;

/** A page in Prometheus's text format. Each family is begun once, and followed by all its samples. */
final class Exposition {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final StringBuilder text = new StringBuilder();
    private String family = "";

    Exposition counter(String name, String help) {
        return begin(name, "counter", help);
    }

    Exposition gauge(String name, String help) {
        return begin(name, "gauge", help);
    }

    Exposition histogram(String name, String help) {
        return begin(name, "histogram", help);
    }

    Exposition summary(String name, String help) {
        return begin(name, "summary", help);
    }

    /** @param labels names and values, in turn */
    void sample(Number value, String... labels) {
        part("", value, labels);
    }

    /** A sample of a histogram's {@code _bucket}, {@code _sum} or {@code _count}. */
    void part(String suffix, Number value, String... labels) {
        StringJoiner pairs = new StringJoiner(",", "{", "}").setEmptyValue("");
        for (int index = 0; index < labels.length; index += 2) {
            pairs.add(labels[index] + "=\"" + escape(labels[index + 1]) + '"');
        }
        text.append(family + suffix + pairs + ' ' + value + '\n');
    }

    byte[] toBytes() {
        return text.toString().getBytes(UTF_8);
    }

    static BigDecimal seconds(Duration time) {
        return new BigDecimal(
                BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString());
    }

    private Exposition begin(String name, String type, String help) {
        family = name;
        text.append("# HELP " + name + ' ' + help + '\n').append("# TYPE " + name + ' ' + type + '\n');
        return this;
    }

    private static String escape(String value) {
        return value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }
}
