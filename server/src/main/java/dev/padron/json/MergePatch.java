package dev.padron.json;

import tools.jackson.databind.node.ObjectNode;

/** A JSON Merge Patch (RFC 7396). */
public record MergePatch(ObjectNode changes) implements Patch {
    @Override
    public ObjectNode applyTo(ObjectNode target) {
        return merge(target.deepCopy(), changes);
    }

    private static ObjectNode merge(ObjectNode target, ObjectNode changes) {
        changes.forEachEntry((name, change) -> {
            if (change.isNull()) {
                target.remove(name);
            } else if (change instanceof ObjectNode nested) {
                target.set(name, merge(target.get(name) instanceof ObjectNode old ? old : Json.object(), nested));
            } else {
                target.set(name, change.deepCopy());
            }
        });
        return target;
    }
}
