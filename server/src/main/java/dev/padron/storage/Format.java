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

    /** Marks a new store, and tells whether it was one. */
    static boolean establish(Transaction transaction) {
        if (isEstablished(transaction)) {
            return false;
        }
        transaction.put(KEY, Integer.toString(VERSION).getBytes(UTF_8));
        transaction.put(Epoch.KEY, new byte[0]);
        return true;
    }

    /** Refuses a store from a later release, and one that is half restored. */
    static boolean isEstablished(Reader reader) {
        if (reader.get(RESTORING) != null) {
            throw Problem.conflict("a restore into this store has not finished; wait for it, or run it again");
        }
        Entry stored = reader.get(KEY);
        if (stored != null) {
            requireReadable("the store", Integer.parseInt(new String(stored.value(), UTF_8)));
        }
        return stored != null;
    }

    public static void requireReadable(String holder, int version) {
        if (version > VERSION) {
            throw Problem.conflict(holder + " has format version " + version + ", and this release reads up to version "
                    + VERSION + "; run a newer Padron");
        }
    }
}
