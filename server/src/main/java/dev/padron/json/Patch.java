package dev.padron.json;

import tools.jackson.databind.node.ObjectNode;

/** A change to a JSON object. Applying it leaves the target as it was. */
public sealed interface Patch permits MergePatch, JsonPatch {
    ObjectNode applyTo(ObjectNode target);
}
