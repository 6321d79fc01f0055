package dev.padron.documents;

import dev.padron.storage.Key;

/** The place of one {@link Part}. */
public record Slot<T>(Part<T> part, Key key) {}
