package dev.weft.adapters.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestionTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            ctiy,  ' Did you mean City?'
            city_, ' Did you mean City?'
            name,  ' Did you mean LastName or FirstName?'
            st,    ''
            phone, ''
            """)
    void namesTheNearestOrThoseThatHoldWhatWasTyped(String typed, String expected) {
        assertThat(Suggestion.didYouMean(typed, List.of("FirstName", "LastName", "City", "BillingCity")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"гроод, Город", "grüöße, Größe", "größ, Größe", "顧客明, 顧客名", "𠮷田, 𠮷野"})
    void aLetterOfAnyScriptCountsAsOne(String typed, String meant) {
        assertThat(Suggestion.didYouMean(typed, List.of("Город", "Страна", "Größe", "顧客名", "𠮷野")))
                .isEqualTo(" Did you mean " + meant + "?");
    }
}
