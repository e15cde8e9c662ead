package dev.weft.linkage.profile;

import dev.weft.linkage.semantic.TypeLibrary;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The part that a column plays in its table. It stands for the semantic type of a column that has no other. */
public enum Role {
    /** Names a row, of this table or another. */
    IDENTIFIER,
    /** One of a few labels that repeat. */
    CATEGORY,
    /** Sentences. */
    FREE_TEXT,
    /** Short text of many different values, such as names. */
    TEXT,
    NUMBER,
    /** A date, a time of day or both. */
    TIME,
    /** Yes or no. */
    FLAG,
    /** No values, or ones that Weft does not look into. */
    UNKNOWN;

    /** The role of this name. Case and punctuation do not count. */
    public static Optional<Role> find(String name) {
        return Stream.of(values())
                .filter(role -> TypeLibrary.plain(role.name()).equals(TypeLibrary.plain(name)))
                .findFirst();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
