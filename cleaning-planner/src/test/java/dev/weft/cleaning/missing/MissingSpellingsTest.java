package dev.weft.cleaning.missing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingSpellingsTest {
    @ParameterizedTest
    @ValueSource(strings = {"\u00a0", " \u00a0\t", "\u00a0N/A", "unknown\u00a0 "})
    void aNoBreakSpaceIsTrimmedAsOnTheEngine(String value) {
        assertThat(MissingSpellings.USUAL.isMissing(value)).isTrue();
    }

    @Test
    void aRealWordStaysRealAmongPaddedValues() {
        MissingSpellings countries = MissingSpellings.among(List.of("DE\u00a0", "FR\u00a0", "NA\u00a0"));
        assertThat(countries.isMissing("NA\u00a0")).isFalse();
        assertThat(countries.isMissing("N/A\u00a0")).isTrue();
    }
}
