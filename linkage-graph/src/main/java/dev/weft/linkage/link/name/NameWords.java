package dev.weft.linkage.link.name;

import dev.weft.linkage.profile.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The name of a column or table, as words.
 *
 * @param subject the words that say what it is about: of {@code o_custkey}, only "cust"
 * @param isReference whether it is named as references and keys are, whatever it refers to
 */
public record NameWords(List<String> words, List<String> subject, boolean isReference) {
    private static final List<String> RUN_TOGETHER =
            List.of("id", "key", "code", "no", "nr", "num", "number", "nummer");
    private static final int SHORTEST_ABBREVIATION = 3;

    public static NameWords of(String name) {
        return of(Names.words(name));
    }

    static NameWords of(List<String> all) {
        boolean prefixed = all.size() > 1
                && !isNumber(all.get(1))
                && (all.get(0).length() == 1 || Vocabulary.PREFIXES.contains(all.get(0)));
        List<String> words = prefixed ? all.subList(1, all.size()) : all;
        List<String> subject = new ArrayList<>(words);
        subject.removeIf(word -> isIdentifying(word) || Vocabulary.PREPOSITIONS.contains(word));
        subject.replaceAll(NameWords::withoutSuffix);
        List<String> spoken = words.stream().filter(word -> !isNumber(word)).toList();
        String first = spoken.isEmpty() ? "" : spoken.get(0);
        String last = spoken.isEmpty() ? "" : spoken.get(spoken.size() - 1);
        boolean reference = isIdentifying(last)
                || (isIdentifying(first) && !Vocabulary.ORDINALS.contains(first))
                || Vocabulary.PREPOSITIONS.contains(last)
                || !withoutSuffix(last).equals(last)
                || !initialsIn(last).isEmpty();
        return new NameWords(words, List.copyOf(subject), reference);
    }

    private static boolean isIdentifying(String word) {
        return Names.isIdentifying(word) || Vocabulary.IDENTIFYING.contains(word);
    }

    private static String withoutSuffix(String word) {
        if (word.startsWith("id") && word.length() > 5 && !word.startsWith("ide")) {
            return word.substring(2);
        }
        return RUN_TOGETHER.stream()
                .filter(suffix -> word.endsWith(suffix) && word.length() >= suffix.length() + SHORTEST_ABBREVIATION)
                .map(suffix -> Names.singular(word.substring(0, word.length() - suffix.length())))
                .findFirst()
                .orElse(word);
    }

    /** The "u" of {@code uid} and the "d" of {@code dno}. */
    private static String initialsIn(String word) {
        return word.length() == 3 && (word.endsWith("id") || word.endsWith("no")) ? word.substring(0, 1) : "";
    }

    /** The subject as one word. */
    public String whole() {
        return String.join("", subject);
    }

    /** The ways that the subject begins, each as one word: of {@code shop_order_lines}, "shop" and "shoporder". */
    public List<String> beginnings() {
        return IntStream.rangeClosed(1, subject.size())
                .mapToObj(end -> String.join("", subject.subList(0, end)))
                .toList();
    }

    /** This table's name as another table of its module would say it: to {@code shop_orders}, a shop_item is an item. */
    public NameWords seenFrom(NameWords table) {
        int shared = 0;
        while (shared < Math.min(subject.size() - 1, table.subject.size())
                && subject.get(shared).equals(table.subject.get(shared))) {
            shared++;
        }
        return new NameWords(words, subject.subList(shared, subject.size()), isReference);
    }

    /** Whether it is just {@code id}, {@code code} or the like. */
    public boolean isBare() {
        return subject.isEmpty();
    }

    /** As {@link #isReference}, but a {@code line_no} is as likely to count as to refer. */
    public double asReference() {
        if (!isReference) {
            return 0;
        }
        return has(Vocabulary.ORDINALS) ? 0.5 : 1;
    }

    public boolean isQuantity() {
        return has(Vocabulary.QUANTITIES) && asReference() < 1;
    }

    public boolean isOpaque() {
        return words.stream().anyMatch(NameWords::isNumber)
                && words.stream()
                        .allMatch(
                                word -> isNumber(word) || word.length() == 1 || Vocabulary.PLACEHOLDERS.contains(word));
    }

    /** Whether it names a part that a person plays, as {@code owner} and {@code approved_by} do. */
    public boolean isRole() {
        return has(Vocabulary.ROLES) && !isQuantity();
    }

    /** Whether it names another row of its own table, as {@code parent} does. */
    public boolean isRelative() {
        return has(Vocabulary.RELATIVES) && !isQuantity();
    }

    /** Whether a table of this name lists people. */
    public boolean isOfPeople() {
        return !isBare() && Vocabulary.PEOPLE.contains(subject.get(subject.size() - 1));
    }

    private boolean has(Set<String> wanted) {
        return !Collections.disjoint(words, wanted) || !Collections.disjoint(subject, wanted);
    }

    /** This name as that of a reference, as a bare {@code id} stands for its table. */
    public NameWords asIdentifier() {
        return new NameWords(words, subject, true);
    }

    /** How far a column of this name mentions another name, from 0 to 1. */
    public double mentions(NameWords other) {
        if (isBare() || other.isBare() || isOpaque() || other.isOpaque()) {
            return 0;
        }
        if (whole().equals(other.whole())) {
            return 1;
        }
        if (isReference && subject.size() == 1 && other.hasInitials(subject.get(0))) {
            return 0.5;
        }
        // In billing_address_id a further word is a role; in order_count it makes the column something else.
        double weightOfRest = isReference ? 0.2 : isQuantity() ? 0.9 : 0.6;
        return share(other.subject, subject) * (1 - weightOfRest * (1 - share(subject, other.subject)));
    }

    private boolean hasInitials(String word) {
        String initials = subject.stream().map(own -> own.substring(0, 1)).collect(Collectors.joining());
        return initials.equals(word) || initials.equals(initialsIn(word));
    }

    /** The share of some words that occur among others. Numbers, as in {@code address2}, count only beside numbers. */
    private static double share(List<String> words, List<String> among) {
        boolean numbered = among.stream().anyMatch(NameWords::isNumber);
        double sum = 0;
        int counted = 0;
        for (String word : words) {
            if (numbered || !isNumber(word)) {
                double best = 0;
                for (String other : among) {
                    best = Math.max(best, likeness(word, other));
                }
                sum += best;
                counted++;
            }
        }
        // Of orders and orders_2019, a name without a number means the first.
        return counted == 0 ? 0 : sum / counted * (counted < words.size() ? 0.9 : 1);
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
        boolean telling = shorter.length() > SHORTEST_ABBREVIATION;
        // Most languages make a plural by changing or adding a letter or two.
        if (telling && longer.length() - shorter.length() <= 2 && longer.startsWith(shorter)) {
            return 0.9;
        }
        if (longer.startsWith(shorter)
                || (telling && longer.endsWith(shorter))
                || (shorter.length() > 5 && longer.regionMatches(0, shorter, 0, longer.length() - 1))) {
            return 0.75;
        }
        return isContraction(shorter, longer) ? 0.6 : 0;
    }

    /** As "dept" is of "department": the same first letter, and the others in order, with the last or with no vowel. */
    private static boolean isContraction(String shorter, String longer) {
        int matched = 0;
        for (int at = 0; at < longer.length() && matched < shorter.length(); at++) {
            if (longer.charAt(at) == shorter.charAt(matched)) {
                matched++;
            }
        }
        return matched == shorter.length()
                && shorter.charAt(0) == longer.charAt(0)
                && (longer.endsWith(shorter.substring(shorter.length() - 1))
                        || shorter.chars().skip(1).noneMatch(letter -> "aeiou".indexOf(letter) >= 0));
    }

    private static boolean isNumber(String word) {
        return Character.isDigit(word.charAt(0));
    }
}
