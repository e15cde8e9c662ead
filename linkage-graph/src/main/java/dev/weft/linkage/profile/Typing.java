package dev.weft.linkage.profile;

import org.jspecify.annotations.Nullable;

/**
 * The semantic type that a column was found to have.
 *
 * @param forms a sketch of the values' normal forms, if tables may be joined on the type
 * @param distinctForms the number of those, or 0
 */
public record Typing(String type, String family, @Nullable SetSketch forms, long distinctForms) {}
