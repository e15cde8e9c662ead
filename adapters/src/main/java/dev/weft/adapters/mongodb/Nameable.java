package dev.weft.adapters.mongodb;

import dev.weft.adapters.documents.FieldPath;

/** Which fields a query can name. It cannot name a key with a dot or a leading $. */
final class Nameable {
    private Nameable() {}

    /** The longest start of the path that it can name. */
    static FieldPath start(FieldPath path) {
        return new FieldPath(path.keys().stream()
                .takeWhile(key -> !key.isEmpty() && !key.startsWith("$") && !key.contains("."))
                .toList());
    }

    static boolean is(FieldPath path) {
        return start(path).equals(path);
    }
}
