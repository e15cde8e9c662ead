package dev.weft.cleaning.entity.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cleaning.entity.compare.Attribute.Kind;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.MatchTerms;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    private final Random random = new Random(1);

    /** Four words each, all from one distribution, so that only shared records tell the columns apart. */
    private final List<Object[]> people = Stream.generate(() ->
                    Stream.generate(() -> Tables.word(random, 7, 26)).limit(4).toArray())
            .limit(80)
            .toList();

    private Corpus.Input table(String header, String format) {
        return Tables.of(header, people.stream().map(format::formatted).toList());
    }

    private static List<String> names(MatchTerms terms, Corpus.Input... inputs) {
        return Alignment.of(new Corpus(List.of(inputs)), terms).attributes().stream()
                .map(Attribute::name)
                .toList();
    }

    @Test
    void valuesAlignColumnsWhoseNamesDiffer() {
        assertThat(names(
                        MatchTerms.USUAL,
                        table("given|family|pet", "%s|%s|%s"),
                        table("ort|nach|vor", "%4$s|%2$s|%1$s")))
                .containsExactlyInAnyOrder("given ~ vor", "family ~ nach");
    }

    @Test
    void valuesOutweighNames() {
        assertThat(names(MatchTerms.USUAL, table("c1|c2", "%s|%s"), table("c1|c2", "%2$s|%1$s")))
                .containsExactlyInAnyOrder("c1 ~ c2", "c2 ~ c1");
    }

    @Test
    void aValueMayBeSplitOnEitherSide() {
        assertThat(names(
                        MatchTerms.USUAL,
                        table("name|street|town", "%2$s, %1$s|%3$s|%4$s"),
                        table("first|last|address", "%s|%s|%s %s")))
                .containsExactlyInAnyOrder("name ~ first + last", "street + town ~ address");
    }

    @Test
    void whatTheUserSaysComesFirst() {
        MatchTerms terms = new MatchTerms(Optional.empty(), List.of(new MatchTerms.Correspondence(2, 0)), 100, 1);
        assertThat(names(terms, table("a|b|c", "%s|%s|%s"), table("a|b|c", "%s|%s|%s")))
                .containsExactly("c ~ a", "b");
    }

    @Test
    void namesSufficeWithoutRows() {
        assertThat(names(MatchTerms.USUAL, table("ZipCode|a", "%s|%s"), Tables.of("b|zip_codes")))
                .containsExactly("ZipCode ~ zip_codes");
    }

    @Test
    void kindsComeFromValues() {
        Corpus corpus = new Corpus(List.of(Tables.of(
                "price|day|town|title",
                "$1,299.00|2020-01-31|Ulm|a tale of two towns",
                "12,50 €|1999-12-01 10:00:00|Graz|the end of it",
                "|||one more for luck")));
        assertThat(Alignment.of(corpus, MatchTerms.USUAL).attributes())
                .extracting(attribute -> attribute.name() + " " + attribute.kind())
                .containsExactlyInAnyOrder(
                        "price " + Kind.NUMBER, "day " + Kind.DATE, "town " + Kind.SHORT_TEXT, "title " + Kind.TEXT);
    }

    @Test
    void evidenceShowsTheValuesAsTheyAre() {
        Corpus corpus = new Corpus(List.of(Tables.of("name|town", "Zoë Ørsted|Ulm", "ZOE ORSTED|")));
        List<Comparison> evidence = Alignment.of(corpus, MatchTerms.USUAL).evidence(corpus, 0, 1);
        assertThat(evidence.get(0).left()).contains("Zoë Ørsted");
        assertThat(evidence.get(0).likeness()).hasValue(1);
        assertThat(evidence.get(1).right()).isEmpty();
        assertThat(evidence.get(1).likeness()).isEmpty();
    }
}
