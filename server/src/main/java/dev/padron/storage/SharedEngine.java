package dev.padron.storage;

import java.util.List;

/** An engine that other processes write to as well. Logins bypass its head, so that they scale with the nodes. */
public interface SharedEngine extends Engine {
    /** Durably applies each swap whose record is still as it was read, and tells which those were. */
    List<Boolean> swap(List<Swap> swaps);

    /** An operator's switch: while it is on, this node answers eventual reads and nothing else. */
    void degrade(boolean on);

    /** A compare-and-set on one {@link Table#ACTIVITY} record. */
    record Swap(Entry expected, Entry replacement) {}
}
