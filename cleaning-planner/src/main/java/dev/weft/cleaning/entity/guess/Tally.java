package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.compare.Plain;
import dev.weft.cleaning.entity.data.Corpus;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the values of one column are spread over the distinct records of its input. */
final class Tally {
    private static final int SAMPLE = 500;
    private static final int SHORTEST_SERIES = 3;

    /** What is assumed of a column in which no two values are equal: that many equal pairs. */
    private static final double UNSEEN = 0.01;

    private final Corpus corpus;
    private final int column;
    private final int[] records;

    /** The hashes of the values in ascending order. */
    private final int[] hashes;

    private final int distinct;
    private final boolean lettered;
    private final boolean serial;

    private Tally(Corpus corpus, int[] originals, int column) {
        this.corpus = corpus;
        this.column = column;
        records = Arrays.stream(originals)
                .filter(record -> corpus.value(record, column) != null)
                .toArray();
        hashes = Arrays.stream(records).map(this::hash).sorted().toArray();
        distinct = (int) IntStream.range(0, hashes.length)
                .filter(at -> at == 0 || hashes[at] != hashes[at - 1])
                .count();
        int size = Math.min(SAMPLE, records.length);
        List<String> stems = IntStream.range(0, size)
                .mapToObj(at -> text(records[(int) ((long) at * records.length / size)]))
                .distinct()
                .map(text -> text.replaceAll("\\P{L}", ""))
                .toList();
        Map<String, Long> counts = stems.stream()
                .filter(stem -> !stem.isEmpty())
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        lettered = 2 * counts.values().stream().mapToLong(count -> count).sum() > stems.size();
        serial = counts.values().stream().anyMatch(count -> count >= SHORTEST_SERIES && 2 * count > stems.size());
    }

    /** For each input, those of its columns. */
    static List<List<Tally>> of(Corpus corpus, Originals originals) {
        return IntStream.range(0, corpus.inputs().size())
                .mapToObj(input -> {
                    int[] records = originals
                            .all()
                            .filter(record -> corpus.inputOf(record) == input)
                            .toArray();
                    return IntStream.range(
                                    0, corpus.inputs().get(input).columns().size())
                            .parallel()
                            .mapToObj(column -> new Tally(corpus, records, column))
                            .toList();
                })
                .toList();
    }

    String text(int record) {
        return Plain.of(corpus, record, List.of(column));
    }

    /** Whether most values are the same letters with another number, as in {@code Customer 17}. */
    boolean isSerial() {
        return serial;
    }

    /** Whether the values are words, of which a near one is probably the same one misspelt. */
    boolean isWorded() {
        return lettered && !serial;
    }

    /** Whether it is usual for records to share a value. */
    boolean repeats() {
        return 2 * distinct <= hashes.length;
    }

    /** The chance that another record has this one's value. */
    double chance(int record) {
        double size = hashes.length;
        if (!repeats()) {
            return Math.min(1, 2 * (size - distinct + UNSEEN) / (size * size));
        }
        int hash = hash(record);
        return Math.max(1, below(hash + 1L) - below(hash) - 1) / size;
    }

    /** Whether records that agree in this column always do in the other, as in a product and its price. */
    boolean determines(Tally other) {
        Map<Integer, Integer> seen = new HashMap<>();
        return Arrays.stream(records)
                .allMatch(
                        record -> seen.computeIfAbsent(hash(record), key -> other.hash(record)) == other.hash(record));
    }

    private int below(long hash) {
        int low = 0;
        for (int high = hashes.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (hashes[middle] < hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int hash(int record) {
        return Objects.hashCode(corpus.value(record, column));
    }
}
