package dev.padron.storage;

/** Where transactions' log entries are kept: under their stamps, so in commit order and with no gaps. */
public final class Log {
    private static final Key ENTRIES = Key.space(Table.INDEXES, 'c').text("");

    private Log() {}

    public static Key key(long stamp) {
        return ENTRIES.number(stamp);
    }

    public static long stamp(Key key) {
        return key.after(ENTRIES).number();
    }

    public static Range from(long stamp) {
        return Range.between(key(stamp), ENTRIES.pastPrefix());
    }
}
