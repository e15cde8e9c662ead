package dev.weft.linkage.link;

import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.profile.Typing;
import dev.weft.linkage.semantic.Addresses;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.List;
import java.util.stream.Stream;

/** A column whose semantic type lets tables be joined on it. */
record TypedColumn(TableProfile table, ColumnProfile column, SemanticType type, SetSketch forms, long distinctForms) {
    private static final double LEAST_UNIQUENESS = 0.9;

    static Stream<TypedColumn> of(TableProfile table, TypeLibrary library) {
        return table.columns().stream().flatMap(column -> {
            Typing typing = column.typing();
            SetSketch forms = typing == null ? null : typing.forms();
            return typing == null || forms == null
                    ? Stream.empty()
                    : library.find(typing.type()).stream()
                            .map(type -> new TypedColumn(table, column, type, forms, typing.distinctForms()));
        });
    }

    /** Whether nearly every value names a row of its own, however it is spelt. */
    boolean isKey() {
        return distinctForms > 1 && (double) distinctForms >= LEAST_UNIQUENESS * (double) column.values();
    }

    boolean holdsAddresses() {
        return type.family().equals(Addresses.address().family());
    }

    Ends to(TableProfile target, List<String> key) {
        return new Ends(table.name(), List.of(column.name()), target.name(), key);
    }
}
