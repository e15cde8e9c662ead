package dev.weft.cleaning.detect;

import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds rare texts that are spelt nearly as a frequent one. Being near means little in a column of names, where many
 * rare values are near none, or of short codes, where the frequent ones are near each other too.
 */
final class Typos implements Detector {
    private static final int FEWEST_ROWS = 5;
    private static final int MOST_FREQUENT = 1_000;
    private static final int TIMES_RARER = 8;
    private static final double LEAST_CHANCE = 0.08;
    private static final double LEAST_ERROR = 0.5;
    private static final double SUREST = 0.97;
    private static final int SHORTEST_PUNCTUATED = 5;

    /** Beside a digit or at the end of a text, as in "-5" or "grade A-", a mark has a meaning. */
    private static final Pattern BETWEEN_WORDS = Pattern.compile("(?<=\\p{L})[-_ ,;|/.'’]+(?=\\p{L})");

    /** A value with a bit for each character that it has, by which most pairs are ruled out at once. */
    private record Word(Census.Value value, String plain, long letters) {
        static Word of(Census.Value value) {
            String plain = Mistyping.plain(value.text());
            return new Word(
                    value, plain, plain.chars().mapToLong(c -> 1L << (c % 61)).reduce(0, (a, b) -> a | b));
        }
    }

    /** The frequent value that is nearest, and its share of the rows of all that are as near. */
    private record Match(Word meant, int edits, double share) {}

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        if (!column.column().type().equals(DataType.TEXT) || column.census().repeats() == 0) {
            return found;
        }
        repunctuated(column, found);
        respelt(column, found);
        found.putAll(mistyped(column, found.keySet()));
        return found;
    }

    /** The values that are a few slips from a frequent one, leaving out those that are explained already. */
    static Map<String, Finding> mistyped(Subject column, Set<String> explained) {
        Map<String, Finding> found = new HashMap<>();
        if (column.values().isEmpty() || column.values().get(0).rows() < FEWEST_ROWS) {
            return found;
        }
        List<Word> words = column.values().stream()
                .filter(it -> !explained.contains(it.text()))
                .map(Word::of)
                .toList();
        double typical = typicalRows(column);
        List<Word> frequent = words.stream()
                .filter(it -> it.value().rows() >= FEWEST_ROWS)
                .limit(MOST_FREQUENT)
                .toList();
        Map<Word, Match> near = new HashMap<>();
        List<Word> established = new ArrayList<>();
        double far = 0;
        NavigableSet<Long> trueCounts = new TreeSet<>();
        for (Word word : words) {
            long rows = word.value().rows();

            Match match = nearest(word, frequent, rows == 1 ? FEWEST_ROWS : rows * TIMES_RARER);
            if (match != null) {
                near.put(word, match);
                continue;
            }
            trueCounts.add(rows);
            if (rows <= 2 || (double) (rows * TIMES_RARER) <= typical) {
                far += (double) word.value().weight() / rows;
            } else if (established.size() < MOST_FREQUENT) {
                established.add(word);
            }
        }
        double crowding = oddsOfBeingNear(established);
        // With no true rare values to go by, there may still be one.
        double rareAndTrue = (far + 0.3) * (1 + far / (far + 50));
        boolean areSlipsCommon =
                near.keySet().stream().filter(it -> it.value().rows() == 1).count() > 5 + far;
        double closed = 1 / (1 + far / Math.max(1, near.size()));
        near.forEach((word, match) -> {
            // Short words have more true neighbours.
            int length = word.plain().length();
            double byChance = Math.max(crowding, length <= 5 ? 0.25 : length <= 7 ? 0.12 : 0);
            double error = Math.min(SUREST, near.size() / (near.size() + rareAndTrue * byChance));
            boolean isOneSlip = match.edits() == 1 || length > 12 * match.edits();
            // The same slip is seldom made again and again, while true values may well be this rare.
            long rows = word.value().rows();
            boolean blendsIn = !areSlipsCommon
                    && rows > 2
                    && !trueCounts.subSet(3L, true, 4 * rows, true).isEmpty();
            // Nor is a letter added to one of a few letters, as in the blood group AB.
            boolean isLongerCode =
                    rows > 2 && length == 2 && match.meant().plain().length() == 1;
            double own = blendsIn || isLongerCode ? 0 : isOneSlip ? error : error * closed;
            boolean isMisfit = !column.isText();
            if (own >= LEAST_ERROR
                    && (!isMisfit || Double.isNaN(Outliers.position(column.valueType(), word.plain())))) {
                found.put(word.value().text(), finding(own, match.meant(), (length > 3 ? 0.99 : 0.9) * match.share()));
            }
        });
        return found;
    }

    /** Texts that differ from a commoner one in nothing but capitals and spaces. */
    private static void respelt(Subject column, Map<String, Finding> found) {
        Map<String, Word> commonest = new HashMap<>();
        for (Word word : Lists.transform(column.values(), Word::of)) {
            Word usual = commonest.putIfAbsent(word.plain(), word);
            if (usual != null
                    && word.plain().length() > 1
                    && usual.value().rows() >= 3 * word.value().rows()) {
                found.put(word.value().text(), finding(word.plain().length() > 2 ? 0.95 : 0.8, usual, 0.99));
            }
        }
    }

    /** Texts that differ from a commoner one in what stands between their words. */
    private static void repunctuated(Subject column, Map<String, Finding> found) {
        if (column.values().isEmpty() || column.values().get(0).rows() < FEWEST_ROWS) {
            return;
        }
        Map<String, Census.Value> commonest = new HashMap<>();
        for (Census.Value value : column.values()) {
            String letters = BETWEEN_WORDS.matcher(value.text()).replaceAll("");
            Census.Value usual = commonest.putIfAbsent(letters, value);
            if (usual != null
                    && letters.length() >= SHORTEST_PUNCTUATED
                    && usual.rows() >= Math.max(FEWEST_ROWS, 3 * value.rows())) {
                found.put(
                        value.text(),
                        finding(usual.rows() >= TIMES_RARER * value.rows() ? 0.95 : 0.85, Word.of(usual), 0.98));
            }
        }
    }

    private static Finding finding(double error, Word meant, double chance) {
        String text = meant.value().text();
        String why = String.format(
                Locale.ROOT,
                "rare, and spelt nearly as %s, which %,d rows have",
                Finding.quoted(text),
                meant.value().rows());
        return new Finding(Finding.Kind.TYPO, error, why, new Finding.Repair(text, chance));
    }

    /** The number of rows that the middle row's value has. */
    private static double typicalRows(Subject column) {
        double left = column.weight() / 2;
        for (Census.Value value : column.values()) {
            left -= (double) value.weight();
            if (left <= 0) {
                return (double) value.rows();
            }
        }
        return 1;
    }

    /** How often a true value is near another, going by the established ones and by their length. */
    private static double oddsOfBeingNear(List<Word> established) {
        long near = established.stream()
                .filter(it -> nearest(it, established, 0) != null)
                .count();
        double length = established.stream()
                .mapToInt(it -> it.plain().length())
                .average()
                .orElse(0);
        double prior = length < 2.5 ? 0.6 : length < 3.5 ? 0.3 : LEAST_CHANCE;
        double chance = ((double) near + 2 * prior) / (established.size() + 2);
        return Math.max(LEAST_CHANCE, chance / (1 - chance));
    }

    /** Looks among the values that have at least this many rows, which come commonest first. */
    private static @Nullable Match nearest(Word word, List<Word> frequent, long fewestRows) {
        Word best = null;
        int least = Mistyping.mostEdits(word.plain().length());
        double rivals = 0;
        for (Word other : frequent) {
            if (other.value().rows() < fewestRows) {
                break;
            }
            if (Math.abs(other.plain().length() - word.plain().length()) > least
                    || Long.bitCount(other.letters() ^ word.letters()) > Math.min(2 * least, 4)) {
                continue;
            }
            int edits = Mistyping.slips(word.plain(), other.plain(), least);
            if (edits > 0 && edits <= least) {
                if (best == null || edits < least) {
                    best = other;
                    least = edits;
                    rivals = 0;
                }
                rivals += (double) other.value().rows();
            }
        }
        return best == null
                ? null
                : new Match(best, least, (double) best.value().rows() / rivals);
    }
}
