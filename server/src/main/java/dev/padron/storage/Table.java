package dev.padron.storage;

/** How a record is used, which tells an engine where to keep it and how to cache it. */
public enum Table {
    /** Small records that change often, such as a login record. */
    ACTIVITY('a'),
    /** Records of any size, read by key or by range. */
    DOCUMENTS('d'),
    /** Small records that are read by range: index entries, queues and the log. */
    INDEXES('i'),
    /** Small records that are read by key and seldom change. */
    LOOKUPS('l');

    private final byte tag;

    Table(char tag) {
        this.tag = (byte) tag;
    }

    byte tag() {
        return tag;
    }

    static Table tagged(byte tag) {
        return switch (tag) {
            case 'a' -> ACTIVITY;
            case 'd' -> DOCUMENTS;
            case 'i' -> INDEXES;
            case 'l' -> LOOKUPS;
            default -> throw new IllegalArgumentException("no table has the tag " + tag);
        };
    }
}
