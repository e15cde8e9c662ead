package dev.weft.cleaning.entity.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairFeaturesTest {
    private record Measured(List<String> names, PairList pairs, FeatureTable table) {
        static Measured of(Corpus.Input... inputs) {
            Corpus corpus = new Corpus(List.of(inputs));
            PairFeatures features = PairFeatures.of(corpus, Alignment.of(corpus, MatchTerms.USUAL));
            PairList pairs = Tables.allPairs(corpus);
            return new Measured(
                    features.list().stream().map(PairFeature::name).toList(),
                    pairs,
                    features.compute(pairs, Tables.WORK));
        }

        float value(String name, int left, int right) {
            return table.value(names.indexOf(name), pairs.indexOf(left, right));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Crème BRÛLÉE|creme brulee",
                "İSTANBUL ılık|istanbul ilik",
                "Straße Łódź|STRASSE lodz",
                "ΟΔΌΣ|οδοσ",
                "ＡＢＣ　１２|abc 12",
                "١٢٣|123",
                "1992.0|1992",
                "PS-LX350|pslx350",
                "a\u00a0b|a b"
            })
    void theWayOfWritingDoesNotMatter(String one, String other) {
        Measured measured = Measured.of(Tables.of("name", one, other, "something else"));
        assertThat(measured.value("whole record: trigrams", 0, 1)).isEqualTo(1);
        assertThat(measured.value("whole record: trigrams", 0, 2)).isLessThan(0.1f);
    }

    @Test
    void textWithoutSpacesHasWords() {
        Measured measured = Measured.of(Tables.of("name", "北京大学图书馆", "北京大学的图书馆", "上海人民医院"));
        assertThat(measured.value("name: words", 0, 1)).isGreaterThan(0.8f);
        assertThat(measured.value("name: words", 0, 2)).isZero();
    }

    @Test
    void rareWordsCountMore() {
        Measured measured = Measured.of(Tables.of("name", "acme ltd", "acme inc", "bolt ltd", "cog ltd", "dyn ltd"));
        assertThat(measured.value("whole record: words", 0, 1))
                .isGreaterThan(measured.value("whole record: words", 0, 2));
    }

    @Test
    void aMissingValueIsNeitherAlikeNorUnlike() {
        Measured measured = Measured.of(Tables.of("name|town", "Ann|", "Ann|", "Ann| ", "Bo|Ulm"));
        assertThat(measured.value("town: spelling", 1, 2)).isNaN();
        assertThat(measured.value("town: trigrams", 0, 3)).isNaN();
    }

    @Test
    void swappedValuesAgreeInTheWholeRecord() {
        Measured measured = Measured.of(Tables.of("first|last", "ann|lee", "lee|ann", "bo|kim"));
        assertThat(measured.value("whole record: words", 0, 1)).isEqualTo(1);
    }

    @Test
    void aModelNumberIsFoundHoweverItIsSpaced() {
        Measured measured =
                Measured.of(Tables.of("name", "red deck PS-LX350H", "deck, red (ps lx 350 h)", "red deck PSLX250H"));
        assertThat(measured.value("name: shared code", 0, 1)).isPositive();
        assertThat(measured.value("name: shared code", 0, 2)).isZero();
        assertThat(measured.value("name: nearest code", 0, 2)).isCloseTo(7 / 8f, within(0.01f));
    }

    @Test
    void numbersAndDatesAreComparedAsSuch() {
        Measured measured =
                Measured.of(Tables.of("price|day", "$1,000.00|1999-12-31", "999,00 €|2000-01-01", "100|1990-12-31"));
        assertThat(measured.value("price: ratio", 0, 1)).isGreaterThan(0.99f);
        assertThat(measured.value("price: ratio", 0, 2)).isCloseTo(0.1f, within(0.01f));
        assertThat(measured.value("day: nearness", 0, 1)).isGreaterThan(measured.value("day: nearness", 0, 2));
    }

    @Test
    void aPairIsSetAgainstItsRivals() {
        Measured measured =
                Measured.of(Tables.of("name", "green tea pot"), Tables.of("name", "green tea pot", "green tea cup"));
        assertThat(measured.value("whole record: trigrams, rank for the left record", 0, 2))
                .isEqualTo(0.5f);
        assertThat(measured.value("whole record: trigrams, rank for the right record", 0, 2))
                .isEqualTo(1);
        assertThat(measured.value("whole record: trigrams, lead for the left record", 0, 1))
                .isGreaterThan(0.5f);
        assertThat(measured.value("whole record: trigrams, lead for the left record", 0, 2))
                .isLessThan(0.5f);
    }

    @Test
    void textsThatOpenAlikeAreToldApart() {
        String opening = "terms and conditions apply ".repeat(30);
        Measured measured = Measured.of(Tables.of("text", opening + "red", opening + "red", opening + "blue"));
        assertThat(measured.value("text: words", 0, 1)).isGreaterThan(measured.value("text: words", 0, 2));
    }

    @Test
    void longTextsAndManyColumnsAreBounded() {
        String header = IntStream.range(0, 100).mapToObj(at -> "c" + at).collect(Collectors.joining("|"));
        String line = "one two three 4 ".repeat(100_000) + "|x".repeat(99);
        Measured measured = Measured.of(Tables.of(header, line, line, "|".repeat(99)));
        assertThat(measured.names()).hasSizeLessThanOrEqualTo(200);
        assertThat(measured.value("whole record: trigrams", 0, 1)).isEqualTo(1);
    }

    @Test
    void aTableComesBackFromItsFileOnlyIfThatIsWhole(@TempDir Path folder) throws IOException {
        FeatureTable table =
                Measured.of(Tables.of("name|age", "ann|3", "anna|", "bo|4")).table();
        table.write(folder.resolve("whole"));
        assertThat(codes(FeatureTable.map(folder.resolve("whole")))).isEqualTo(codes(table));

        byte[] bytes = Files.readAllBytes(folder.resolve("whole"));
        Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, bytes.length - 1));
        assertThatThrownBy(() -> FeatureTable.map(folder.resolve("cut"))).isInstanceOf(IOException.class);
    }

    @Test
    void spellingIsTheTextbookDistance() {
        Random random = new Random(1);
        for (int trial = 0; trial < 3000; trial++) {
            int longest = trial % 2 == 0 ? 6 : EditDistance.LONGEST;
            String one = Tables.word(random, 1 + random.nextInt(longest), 3);
            String other = Tables.word(random, 1 + random.nextInt(longest), 3);
            assertThat(EditDistance.likeness(one, other))
                    .as("%s and %s", one, other)
                    .isEqualTo(1 - (float) TextbookDistance.of(one, other) / Math.max(one.length(), other.length()));
        }
    }

    private static int[] codes(FeatureTable table) {
        return IntStream.range(0, table.width() * table.size())
                .map(at -> table.code(at / table.size(), at % table.size()))
                .toArray();
    }
}
