package dev.padron.migration;

import dev.padron.credentials.Digests;
import dev.padron.documents.Part;

/**
 * What an import last did to one thing, which is what makes it safe to run again. It holds digests, not content.
 *
 * @param run the import that last met the record
 * @param source of the record as it was sent, without its password
 * @param password of the password's slow hash
 * @param state of the thing as the import left it
 */
record Receipt(String run, String source, String password, String state) {
    static final Part<Receipt> PART = Part.json("import", Part.Use.ORDINARY, Receipt.class);

    /** Stands for the source of a role or organisation that was only named, and so may be defined later. */
    static final String PLACEHOLDER = "";

    /** 96 bits: enough to tell versions of one record apart. */
    static String digest(byte[] content) {
        return Digests.fingerprint(content).substring(0, 16);
    }

    Receipt metBy(String laterRun) {
        return new Receipt(laterRun, source, password, state);
    }
}
