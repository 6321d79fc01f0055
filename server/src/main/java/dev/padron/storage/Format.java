package dev.padron.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.padron.problem.Problem;

/** The version of the stored format. Raise it, with a migration here, when older code could misread newer data. */
public final class Format {
    public static final int VERSION = 1;

    /** This key and its value never change shape, so that every release can read them. */
    static final Key KEY = Key.space(Table.LOOKUPS, 'f').text("format");

    /** Stands from the first commit of a restore to its last. */
    public static final Key RESTORING = Key.space(Table.LOOKUPS, 'f').text("restoring");

    private Format() {}

    /** Marks a new store, and refuses one from a later release. */
    static int establish(Transaction transaction) {
        if (transaction.get(RESTORING) != null) {
            throw Problem.conflict("a restore into this store has not finished; wait for it, or run it again");
        }
        Entry stored = transaction.get(KEY);
        if (stored == null) {
            transaction.put(KEY, Integer.toString(VERSION).getBytes(UTF_8));
            transaction.put(Epoch.KEY, new byte[0]);
            return VERSION;
        }
        int version = Integer.parseInt(new String(stored.value(), UTF_8));
        requireReadable("the store", version);
        return version;
    }

    public static void requireReadable(String holder, int version) {
        if (version > VERSION) {
            throw Problem.conflict(holder + " has format version " + version + ", and this release reads up to version "
                    + VERSION + "; run a newer Padron");
        }
    }
}
