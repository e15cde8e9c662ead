package dev.weft.linkage.link;

import dev.weft.linkage.profile.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** How far a column's name says that it refers to a table or a key, from 0 to 1. */
final class NameMatch {
    /** As in {@code approved_by} and {@code assigned_to}, which name a role and not a table. */
    private static final Set<String> PREPOSITIONS = Set.of("by", "to", "via", "of", "for", "from");

    private static final Set<String> TABLE_PREFIXES = Set.of("tbl", "tb", "dim", "fact", "ref", "lkp", "stg");
    private static final Set<String> ORDINALS = Set.of("no", "nr", "num", "number");
    private static final List<String> RUN_TOGETHER = List.of("id", "key", "code", "no");
    private static final int SHORTEST_ABBREVIATION = 3;

    private NameMatch() {}

    /** The words that say what a name is about: of {@code o_custkey}, only "cust". */
    static List<String> subject(String name) {
        List<String> words = new ArrayList<>(Names.words(name));
        if (words.size() > 1 && (words.get(0).length() == 1 || TABLE_PREFIXES.contains(words.get(0)))) {
            words.remove(0);
        }
        words.removeIf(word -> Names.isIdentifying(word) || PREPOSITIONS.contains(word));
        words.replaceAll(NameMatch::withoutSuffix);
        return words;
    }

    private static String withoutSuffix(String word) {
        return RUN_TOGETHER.stream()
                .filter(suffix -> word.endsWith(suffix) && word.length() >= suffix.length() + SHORTEST_ABBREVIATION)
                .map(suffix -> word.substring(0, word.length() - suffix.length()))
                .findFirst()
                .orElse(word);
    }

    /** Whether a column is named as references and keys are, whatever it refers to. */
    static boolean soundsLikeReference(String column) {
        List<String> words = Names.words(column);
        String last = words.isEmpty() ? "" : words.get(words.size() - 1);
        return Names.looksLikeIdentifier(column)
                || PREPOSITIONS.contains(last)
                || !withoutSuffix(last).equals(last);
    }

    /** As {@link #soundsLikeReference}, but a {@code line_no} is as likely to count as to refer. */
    static double asReference(String column) {
        if (!soundsLikeReference(column)) {
            return 0;
        }
        return Names.words(column).stream().anyMatch(ORDINALS::contains) ? 0.5 : 1;
    }

    /** For one column of a compound key, where even a bare {@code code} on both sides is a sign. */
    static double ofPart(String column, String table, String part) {
        return Names.words(column).equals(Names.words(part)) ? 1 : Math.max(of(column, table), of(column, part));
    }

    /** How far a column's name mentions another name. */
    static double of(String column, String other) {
        List<String> words = subject(column);
        List<String> wanted = subject(other);
        if (words.isEmpty() || wanted.isEmpty()) {
            return 0;
        }
        if (String.join("", words).equals(String.join("", wanted))) {
            return 1;
        }
        double mentioned = share(wanted, words);
        double explained = share(words, wanted);
        // In billing_address_id a further word is a role; in order_count it makes the column something else.
        double weightOfRest = soundsLikeReference(column) ? 0.2 : 0.9;
        return mentioned * (1 - weightOfRest * (1 - explained));
    }

    /** The share of some words that occur among others. Numbers, as in {@code address2}, count only beside numbers. */
    private static double share(List<String> words, List<String> among) {
        boolean numbered = among.stream().anyMatch(NameMatch::isNumber);
        return words.stream()
                .filter(word -> numbered || !isNumber(word))
                .mapToDouble(word -> among.stream()
                        .mapToDouble(other -> likeness(word, other))
                        .max()
                        .orElse(0))
                .average()
                .orElse(0);
    }

    private static double likeness(String left, String right) {
        String shorter = left.length() <= right.length() ? left : right;
        String longer = left.length() <= right.length() ? right : left;
        if (shorter.equals(longer)) {
            return 1;
        }
        if (shorter.length() < SHORTEST_ABBREVIATION || isNumber(shorter)) {
            return 0;
        }
        if (longer.startsWith(shorter) || (shorter.length() > SHORTEST_ABBREVIATION && longer.endsWith(shorter))) {
            return 0.75;
        }
        return isContraction(shorter, longer) ? 0.5 : 0;
    }

    /** As "dept" is of "department": the same first and last letters, and the others in order. */
    private static boolean isContraction(String shorter, String longer) {
        int matched = 0;
        for (int at = 0; at < longer.length() && matched < shorter.length(); at++) {
            if (longer.charAt(at) == shorter.charAt(matched)) {
                matched++;
            }
        }
        return matched == shorter.length()
                && shorter.charAt(0) == longer.charAt(0)
                && longer.endsWith(shorter.substring(shorter.length() - 1));
    }

    private static boolean isNumber(String word) {
        return Character.isDigit(word.charAt(0));
    }
}
