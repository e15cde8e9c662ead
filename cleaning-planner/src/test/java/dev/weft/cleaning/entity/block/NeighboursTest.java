package dev.weft.cleaning.entity.block;

import static dev.weft.cleaning.entity.compare.Tables.WORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.entity.compare.Tables;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NeighboursTest {
    private final Random random = new Random(1);

    @Test
    void findsMistypedRecordsAcrossTheInputsAndTheSameEachTime() {
        List<String> left =
                Stream.generate(() -> word() + " " + word()).limit(2500).toList();
        List<String> right = left.stream()
                .map(name -> "x" + name.substring(1, name.length() - 1))
                .toList();
        Corpus corpus = corpus("name", left, right);

        PairList found = Neighbours.find(corpus, WORK);

        assertThat(partnersFound(found, left.size())).isEqualTo(left.size());
        assertThat(found.size()).isLessThan(6 * corpus.size());
        assertThat(IntStream.range(0, found.size()))
                .allMatch(at -> corpus.inputOf(found.left(at)) == 0 && corpus.inputOf(found.right(at)) == 1);
        assertThat(Neighbours.find(corpus, WORK).packed().toArray())
                .isEqualTo(found.packed().toArray());
    }

    @Test
    void findsPartnersWhereEveryTokenIsTooCommonForTheIndex() {
        List<String> left = Stream.generate(() -> IntStream.range(0, 12)
                        .mapToObj(column -> String.valueOf((char) ('а' + 2 * column + random.nextInt(2)))
                                .repeat(1 + random.nextInt(2)))
                        .collect(Collectors.joining("|")))
                .limit(8000)
                .toList();
        List<String> right =
                left.stream().map(line -> line.substring(line.indexOf('|'))).toList();

        PairList found = Neighbours.find(corpus("a|b|c|d|e|f|g|h|i|j|k|l", left, right), WORK);

        assertThat(partnersFound(found, left.size())).isGreaterThan(left.size() * 97 / 100);
    }

    @Test
    void letsThousandsOfCopiesPairOffWithoutPairingThemAll() {
        List<String> left = Collections.nCopies(3000, "Acme Limited");

        PairList found = Neighbours.find(corpus("name", left, Collections.nCopies(3000, "ACME Ltd")), WORK);

        assertThat(partnersFound(found, left.size())).isEqualTo(left.size());
        assertThat(found.size()).isLessThan(6 * left.size());
    }

    @Test
    void chainsCopiesAndLetsThemCrowdOutNoVariant() {
        List<String> lines = new ArrayList<>(Collections.nCopies(1000, "Acme Limited"));
        lines.addAll(Collections.nCopies(1000, "Acme Ltd"));

        PairList found = Neighbours.find(new Corpus(List.of(Tables.of("name", lines))), WORK);

        assertThat(IntStream.range(0, 999))
                .allMatch(at -> found.indexOf(at, at + 1) >= 0 && found.indexOf(at, 1000 + at) >= 0);
        assertThat(found.size()).isLessThan(6 * lines.size());
    }

    @Test
    void keepsAllPairsOfALargeCluster() {
        List<String> lines = IntStream.range(0, 500)
                .mapToObj(at -> (at < 40 ? "the adversarial bandit problem revisited" : word()) + " " + word())
                .toList();

        PairList found = Neighbours.find(new Corpus(List.of(Tables.of("title", lines))), WORK);

        assertThat(IntStream.range(0, found.size()).filter(at -> found.right(at) < 40))
                .hasSize(40 * 39 / 2);
    }

    @Test
    void pairsNothingThatSharesNothing() {
        assertThat(List.of(
                        corpus("a", List.of("one", "two"), List.of("три", "пять")),
                        corpus("a", List.of("", ""), List.of("", "")),
                        corpus("a", List.of("one"), List.of()),
                        corpus("a", List.of(), List.of("one")),
                        corpus("a", List.of(), List.of()),
                        new Corpus(List.of(Tables.of("a", "", "", "?!", "?!")))))
                .allMatch(corpus -> Neighbours.find(corpus, WORK).size() == 0);
    }

    @Test
    void stopsWhenCancelled() {
        Work cancelled = new Work(Progress.NONE, new Cancellation());
        cancelled.cancellation().cancel();

        assertThatThrownBy(() -> Neighbours.find(corpus("a", List.of("one"), List.of("one")), cancelled))
                .isInstanceOf(WeftException.class);
    }

    private String word() {
        return Tables.word(random, 7, 26);
    }

    private static Corpus corpus(String header, List<String> left, List<String> right) {
        return new Corpus(List.of(Tables.of(header, left), Tables.of(header, right)));
    }

    private static long partnersFound(PairList found, int rows) {
        return IntStream.range(0, rows)
                .filter(row -> found.indexOf(row, rows + row) >= 0)
                .count();
    }
}
