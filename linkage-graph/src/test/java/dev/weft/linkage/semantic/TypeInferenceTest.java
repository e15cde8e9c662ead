package dev.weft.linkage.semantic;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypeInferenceTest {
    private static final TypeLibrary USUAL = new TypeLibrary(List.of(), TypeLibrary.USUAL_THRESHOLD);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x           | ann@example.com; Zoë.B+1@mail.example.org | email
            x           | https://example.com/a?b=1; www.example.org | url
            x           | 10.0.0.1; 192.168.001.010                 | ipv4
            x           | ::1; 2001:db8::8:800:200c:417a            | ipv6
            x           | ::1; 10.0.0.1                             | ip
            x           | 10.0.0.0/8; 2001:db8::/32; 10.0.0.1       | ip-block
            app_version | 1.2.0.4; 1.3.0.0                          |
            x           | (212) 555-0100; +44 20 7946 0000          | phone
            mobile      | 2125550100; 2125550101                    | phone
            serial      | 2125550100; 2125550101                    |
            ssn         | 123-45-6789; 987-65-4321                  |
            zip         | 501; 10001; 10001-1234                    | us-zip
            x           | 00501-1234; 10001                         | us-zip
            salary      | 45000; 52000; 61000                       |
            zip_id      | 101; 102                                  |
            postal_code | 0150; 5003                                |
            country     | DE; fr                                    | country
            x           | Norway; Côte d'Ivoire; USA; South Korea   | country
            state       | CA; DE; GA; PA                            |
            x           | $1,200.50; 12,50 €; (USD 3)               | currency-amount
            x           | 2020-03-05 10:00; 5 March 2020; 3/25/2020 | date-time
            x           | 123e4567-e89b-12d3-a456-426614174000      | uuid
            md5         | 123e4567e89b12d3a456426614174000          |
            lat         | 59.9139; -33.86                           | latitude
            pickup_lng  | 10.7522; -151.2                           | longitude
            rating      | 4.55; 3.25                                |
            days_long   | 3; 14                                     |
            isbn        | 0-306-40615-2; 9780306406157              | isbn
            isbn        | 0-306-40615-3; 9780306406158              |
            x           | WB#1; WB#22                               | waybill
            """)
    void findsATypeOnlyWithEvidence(String column, String values, @Nullable String type) {
        List<String> cells = Splitter.on("; ").splitToList(values);
        assertThat(infer(USUAL, column, cells.size(), cells::get)).isEqualTo(type);
    }

    @Test
    void takesNoRunOfFiveDigitNumbersForZipCodes() {
        Random random = new Random(1);
        assertThat(infer(USUAL, "x", 5000, at -> String.valueOf(10_000 + at))).isNull();
        assertThat(infer(USUAL, "x", 21_250, String::valueOf)).isNull();
        assertThat(infer(USUAL, "x", 5000, at -> String.valueOf(10_000 + random.nextInt(90_000))))
                .isNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 2000, 2060, 30_000})
    void holdsExactlyFromTheThresholdWhereverTheMisfitsStand(int rows) {
        int allowed = rows / 20;
        for (int misfits : List.of(0, allowed, allowed + 1, rows / 2)) {
            String expected = misfits <= allowed ? "email" : null;
            assertThat(infer(USUAL, "x", rows, at -> at < misfits ? "none" : at + "@example.com"))
                    .isEqualTo(expected);
            assertThat(infer(USUAL, "x", rows, at -> rows - at <= misfits ? "none" + at : at + "@example.com"))
                    .isEqualTo(expected);
        }
    }

    @Test
    void oneMisfitInManyBreaksAThresholdOfAll() {
        TypeLibrary strict = new TypeLibrary(List.of(), 1);
        assertThat(infer(strict, "x", 30_000, at -> at == 20_000 ? "none" : at + "@example.com"))
                .isNull();
        assertThat(infer(strict, "x", 30_000, at -> at == 20_000 ? " " : at + "@example.com"))
                .isEqualTo("email");
    }

    @Test
    void testsNothingThatTheHintsRuleOutAndLittleOfTheRest() {
        Waybill.TESTS.set(0);
        infer(USUAL, "x", 30_000, at -> at % 2 == 0 ? "WB#" + at : "word");
        assertThat(Waybill.TESTS).hasValue(0);
        assertThat(infer(USUAL, "x", 30_000, at -> "WB#" + at)).isEqualTo("waybill");
        assertThat(Waybill.TESTS).hasValueBetween(100, 500);
    }

    @Test
    void aPatternThatWouldBacktrackForEverDoesNot() {
        DeclaredType type = new DeclaredType("t", ValueRule.Matching.of("(a+)+(.*a){12}b"), Hints.NONE, List.of());
        assertThat(infer(new TypeLibrary(List.of(type), 0.95), "x", 20, at -> "a".repeat(500 + at)))
                .isNull();
    }

    @Test
    void knowsIpv6AsGuavaDoes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 20_000; trial++) {
            String text =
                    Stream.generate(() -> random.nextInt(7) == 0 ? "" : Integer.toHexString(random.nextInt(70_000)))
                                    .limit(3 + random.nextInt(7))
                                    .collect(Collectors.joining(":"))
                            + (random.nextInt(4) == 0 ? ":1.2.3.4" : "");
            assertThat(Addresses.address().fits(text)).as(text).isEqualTo(InetAddresses.isInetAddress(text));
        }
    }

    private static @Nullable String infer(TypeLibrary library, String column, int rows, IntFunction<String> cell) {
        Map<String, Long> counts = new LinkedHashMap<>();
        IntStream.range(0, rows).forEach(at -> counts.merge(cell.apply(at), 1L, Long::sum));
        RowSample sample = new RowSample();
        counts.forEach(sample::add);
        return TypeInference.infer(
                        library, Splitter.on('_').splitToList(column), sample, action -> counts.forEach(action::accept))
                .map(SemanticType::name)
                .orElse(null);
    }
}
