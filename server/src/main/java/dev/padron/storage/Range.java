package dev.padron.storage;

import java.util.Comparator;

/** The keys of one table from {@code from} up to, but without, {@code to}; and the direction to read them in. */
public record Range(Key from, Key to, boolean backwards) {
    public static Range between(Key from, Key to) {
        return new Range(from, to, false);
    }

    public static Range startingWith(Key prefix) {
        return between(prefix, prefix.pastPrefix());
    }

    public static Range of(Table table) {
        return startingWith(Key.of(new byte[] {table.tag()}));
    }

    public Range reversed() {
        return new Range(from, to, !backwards);
    }

    public boolean contains(Key key) {
        return from.compareTo(key) <= 0 && key.compareTo(to) < 0;
    }

    /** What is left to read once {@code key} has been read. A key outside the range never widens it. */
    public Range after(Key key) {
        if (backwards) {
            return key.compareTo(to) < 0 ? new Range(from, key, true) : this;
        }
        return key.compareTo(from) >= 0 ? new Range(key.successor(), to, false) : this;
    }

    /** What has been read once {@code key} has been. */
    Range through(Key key) {
        return backwards ? new Range(key, to, true) : new Range(from, key.successor(), false);
    }

    Comparator<Key> order() {
        return backwards ? Comparator.reverseOrder() : Comparator.naturalOrder();
    }
}
