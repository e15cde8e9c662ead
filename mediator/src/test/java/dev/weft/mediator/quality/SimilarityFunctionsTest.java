package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimilarityFunctionsTest {

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void open(@TempDir Path folder) {
        lake = new Lake(folder);
        Random random = new Random(1);
        lake.write("texts", "a,b", 2000, row -> letters(random) + "," + letters(random));
    }

    private static String letters(Random random) {
        return random.ints(1 + random.nextInt(random.nextInt(20) == 0 ? 90 : 9), 0, 5)
                .mapToObj(letter -> "abcd ".substring(letter, letter + 1))
                .collect(Collectors.joining("", "c", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            jaro_winkler('MARTHA', 'MARHTA')            | 0.961
            jaro_winkler('DWAYNE', 'DUANE')             | 0.840
            jaro_winkler('DIXON', 'DICKSONX')           | 0.813
            jaro_winkler('МАРТНА', 'МАРНТА')            | 0.961
            jaro_winkler('😀', '😁')                    | 0
            jaro_winkler('', '')                        | 1
            jaro_winkler('', 'é')                       | 0
            levenshtein('kitten', 'sitting')            | 3
            levenshtein('Müller', 'Muller')             | 1
            levenshtein('東京😀', '京😁')               | 2
            levenshtein_similarity('Müller', 'Muller')  | 0.833
            levenshtein_similarity('', '')              | 1
            jaccard('a b c', 'b, c d d')                | 0.5
            jaccard('-', '?')                           | 0
            jaccard('night', 'nächt', 2)                | 0.143
            jaccard('a', 'a', 3)                        | 1
            monge_elkan('Smith', 'John Smith')          | 1
            monge_elkan('MARTHA DWÄYNE', 'DUÄNE MARHTA') | 0.901
            monge_elkan('Smith', '')                    | 0
            """)
    void measuresGiveKnownValues(String call, double expected) {
        assertThat(lake.number("SELECT " + call)).isCloseTo(expected, Offset.offset(0.0006));
    }

    @Test
    void codesGiveKnownValues() {
        assertThat(lake.sql("""
                SELECT soundex('Robert'), soundex('Ashcraft'), soundex('Tymczak'), soundex('Émile'), soundex('Øster'),
                  soundex('indigo'), metaphone('Knight'), metaphone('Gümbo', 2), cologne('Müller-Lüdenscheidt'),
                  cologne('Wikipedia'), cologne('Strauß') = cologne('Strauss'), soundex('Иван'), metaphone('12')"""))
                .hasToString("[[R163, A261, T522, E540, O236, I532, NT, KM, 65752682, 3412, true, null, null]]");
    }

    @Test
    void nullGivesNull() {
        assertThat(lake.sql("""
                SELECT DISTINCT coalesce(jaro_winkler(a, n), levenshtein(n, a), levenshtein_similarity(a, n), jaccard(a, n),
                  jaccard(n, a, 2), monge_elkan(a, n), monge_elkan(n, a), length(soundex(n)))
                FROM (SELECT a, nullif(b, b) AS n FROM lake.texts) t""")).hasToString("[[null]]");
    }

    @Test
    void renamingTheLettersChangesNoMeasure() {
        for (String call : List.of(
                "jaro_winkler(#a, #b)",
                "levenshtein_similarity(#a, #b)",
                "jaccard(#a, #b)",
                "jaccard(#a, #b, 2)",
                "monge_elkan(#a, #b)")) {
            String wide = call.replaceAll("#(.)", "translate($1, 'abc', 'ä東𝒳')");
            assertThat(lake.number("SELECT max(abs(" + call.replace("#", "") + " - " + wide + ")) FROM lake.texts"))
                    .as(call)
                    .isLessThan(1e-12);
        }
    }

    @Test
    void editsAreCountedAmongManyDifferentCharacters() {
        String text = new String(IntStream.range(0x4E00, 0x4F00).toArray(), 0, 256);
        assertThat(lake.number("SELECT levenshtein('" + text + "', '')")).isEqualTo(256);
    }
}
