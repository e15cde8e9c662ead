package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.Plain;
import dev.weft.cleaning.entity.data.Corpus;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the values of a column are like, over the distinct records of its input. */
final class ColumnValues {
    private static final int SAMPLE = 500;
    private static final int FEWEST_USUAL = 3;
    private static final int MOST_CATEGORIES = 30;
    private static final int LONGEST_NAME = 120;
    private static final Pattern GAPS = Pattern.compile("[ -]");
    private static final Pattern NO_LETTERS = Pattern.compile("\\P{L}+");

    /** What a column counts for if the other input has nothing like it. It may still hold a misplaced value. */
    private static final double UNPARTNERED = 0.25;

    /** How many equal values are assumed of a column that shows none. */
    private static final double UNSEEN = 0.01;

    private final Corpus corpus;
    private final int place;
    private final int[] records;
    private final boolean partnered;

    /** The hashes of the values that are not missing, in ascending order. */
    private final int[] hashes;

    private final long distinct;
    private final boolean lettered;
    private final boolean numbered;

    /** The letters of most values, if these differ only in their numbers, as in {@code Customer 17}. */
    private final Set<String> series;

    private final Set<String> usualWords;

    ColumnValues(Corpus corpus, int[] records, int place, boolean partnered) {
        this.corpus = corpus;
        this.place = place;
        this.records = records;
        this.partnered = partnered;
        int[] all = Arrays.stream(records).map(this::hash).toArray();
        int[] present =
                IntStream.range(0, all.length).filter(at -> all[at] != 0).toArray();
        hashes = Arrays.stream(present).map(at -> all[at]).sorted().toArray();
        distinct = IntStream.range(0, hashes.length)
                .filter(at -> at == 0 || hashes[at] != hashes[at - 1])
                .count();
        int size = Math.min(SAMPLE, present.length);
        List<String> sample = IntStream.range(0, size)
                .mapToObj(at -> text(records[present[(int) ((long) at * present.length / size)]]))
                .distinct()
                .toList();
        List<String> stems = sample.stream()
                .map(ColumnValues::stem)
                .filter(stem -> !stem.isEmpty())
                .toList();
        lettered = 2 * stems.size() > sample.size();
        numbered = 2 * sample.stream().filter(ColumnValues::hasDigit).count() > sample.size();
        series = usual(stems.stream(), sample.size());
        usualWords = usual(sample.stream().flatMap(text -> words(text).distinct()), sample.size());
    }

    /** The parts that most of so many values have. */
    private static Set<String> usual(Stream<String> parts, int values) {
        return parts.collect(Collectors.groupingBy(Function.identity(), Collectors.counting())).entrySet().stream()
                .filter(part -> part.getValue() >= FEWEST_USUAL && 2 * part.getValue() > values)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private static String stem(String text) {
        return NO_LETTERS.matcher(text).replaceAll("");
    }

    static Stream<String> words(String text) {
        return GAPS.splitAsStream(text).filter(word -> !word.isEmpty());
    }

    static boolean hasDigit(String text) {
        return text.chars().anyMatch(Character::isDigit);
    }

    /** Whether most values have a word, as addresses at one domain do. */
    boolean isUsual(String word) {
        return usualWords.contains(word);
    }

    String text(int record) {
        return Plain.of(corpus, record, List.of(place));
    }

    /** How much the column counts in a comparison, from 0 to 1. */
    double weight() {
        return partnered ? 1 : UNPARTNERED;
    }

    /** Whether a value is of this column's series, if it has one. */
    boolean isSerial(String text) {
        return !series.isEmpty() && hasDigit(text) && series.contains(stem(text));
    }

    /** Whether the values are words, of which a near one is probably the same one misspelt. */
    boolean isWorded() {
        return lettered && series.isEmpty();
    }

    /** Whether a value has three records or more on average, which duplicates alone would seldom give it. */
    boolean repeats() {
        return 3 * distinct <= hashes.length;
    }

    /** Whether the values are words that tell records apart, as names and titles do. */
    boolean names() {
        return isWorded() && !repeats();
    }

    /** Whether a value of this column is a name or a title, which a long description is not. */
    boolean isName(String text) {
        return names() && text.length() <= LONGEST_NAME;
    }

    /** Whether the column may hold what a record is called, or a part of it, and not a code or a category. */
    boolean mayNameRecords() {
        return partnered && lettered && !numbered && (!repeats() || distinct > MOST_CATEGORIES);
    }

    /** The chance that another record has this one's value. */
    double chance(int record) {
        double others = repeats()
                ? Math.max(1, count(hash(record)) - 1)
                : 2 * (hashes.length - distinct + UNSEEN) / hashes.length;
        return others / hashes.length;
    }

    /** Whether records that agree in this column always do in the other, as a product does with its price. */
    boolean determines(ColumnValues other) {
        Map<Integer, Integer> seen = new HashMap<>();
        return Arrays.stream(records).allMatch(record -> {
            int own = hash(record);
            int theirs = other.hash(record);
            return own == 0 || seen.computeIfAbsent(own, key -> theirs) == theirs;
        });
    }

    private int count(int hash) {
        return Sorted.below(hashes.length, at -> hashes[at] <= hash)
                - Sorted.below(hashes.length, at -> hashes[at] < hash);
    }

    /** 0 for a missing value. */
    private int hash(int record) {
        return text(record).hashCode();
    }
}
