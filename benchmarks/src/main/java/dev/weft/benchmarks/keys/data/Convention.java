package dev.weft.benchmarks.keys.data;

import com.google.common.base.CaseFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How one made-up schema names its tables and columns. Names are put together in snake_case, and spelt last. */
final class Convention {
    private enum Spelling {
        SNAKE,
        UPPER,
        CAMEL,
        PASCAL,
        RUN_TOGETHER
    }

    private enum Prefix {
        NONE,
        HUNGARIAN,
        INITIALS
    }

    private final Chance chance;
    private final Words.Language language;
    private final Spelling spelling;
    private final Prefix prefix;
    private final String marker;
    private final String tablePrefix;
    private final boolean markerFirst;
    private final boolean bareKeys;
    private final boolean bareReferences;
    private final boolean plurals;
    private final boolean opaque;
    private final double abbreviated;
    private final Map<String, String> shortened = new HashMap<>();

    Convention(Chance chance) {
        this.chance = chance;
        language = chance.of(0.75) ? Words.ENGLISH : chance.among(Words.OTHERS);
        spelling = chance.of(0.35) ? Spelling.SNAKE : chance.among(List.of(Spelling.values()));
        prefix = chance.of(0.75) ? Prefix.NONE : chance.among(List.of(Prefix.values()));
        marker = chance.of(0.7) ? "id" : chance.among("key no code nr sk num cd ref");
        tablePrefix = chance.of(0.8) ? "" : chance.among("tbl_ t_ dim_ app_ wp_ erp_");
        markerFirst = marker.equals("id") && chance.of(language.equals(Words.ENGLISH) ? 0.08 : 0.5);
        bareKeys = chance.of(0.45);
        bareReferences = chance.of(0.2);
        plurals = chance.of(0.45);
        opaque = chance.of(0.06);
        abbreviated = chance.of(0.75) ? 0.03 : 0.7;
    }

    Words.Language language() {
        return language;
    }

    String key(String thing) {
        return bareKeys ? marker : marked(thing);
    }

    String reference(String thing) {
        return chance.of(bareReferences ? 0.9 : 0.04) ? shortened(thing) : marked(thing);
    }

    /** A reference that is named after a role, and not after its table. */
    String role(String role) {
        return chance.of(bareReferences || role.contains("_") ? 0.85 : 0.25) ? role : marked(role);
    }

    private String marked(String thing) {
        return markerFirst ? marker + "_" + shortened(thing) : shortened(thing) + "_" + marker;
    }

    private String shortened(String thing) {
        return shortened.computeIfAbsent(thing, word -> {
            if (word.length() < 6 || word.contains("_") || !chance.of(abbreviated)) {
                return word;
            }
            String consonants = word.charAt(0) + word.substring(1).replaceAll("[aeiou]", "");
            return chance.among(List.of(word.substring(0, 1), word.substring(0, 3), word.substring(0, 4), consonants));
        });
    }

    String table(String thing, int number) {
        return opaque ? "t" + number : spelt(tablePrefix + thing + (plurals ? language.plural() : ""));
    }

    String column(String table, String column, int number, boolean isNumber) {
        if (opaque) {
            return "c" + number;
        }
        return spelt(
                switch (prefix) {
                    case NONE -> column;
                    case HUNGARIAN -> (isNumber ? "int_" : "str_") + column;
                    case INITIALS -> table.substring(0, table.contains("_") ? 2 : 1) + "_" + column;
                });
    }

    private String spelt(String name) {
        return switch (spelling) {
            case SNAKE -> name;
            case UPPER -> name.toUpperCase(Locale.ROOT);
            case CAMEL -> CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name);
            case PASCAL -> CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name);
            case RUN_TOGETHER -> prefix == Prefix.NONE ? name.replace("_", "") : name.replace("_" + marker, marker);
        };
    }
}
