package dev.weft.adapters.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TallyTest {
    private static InferredType settle(List<?> values) {
        Tally tally = new Tally();
        values.forEach(tally::add);
        return tally.settle();
    }

    private static List<Object> ones(int count, Object... others) {
        List<Object> values = new ArrayList<>(Collections.nCopies(count, "1"));
        Collections.addAll(values, others);
        return values;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1;-2; 3                                  | bigint
            1;N/A;NULL;-;NaN                         | bigint
            N/A;-                                    | text
            00501;10001                              | text
            +4791234567;+4791234568                  | text
            9223372036854775807;-9223372036854775808 | bigint
            9223372036854775808;1                    | text
            1.50;22.25                               | decimal(4,2)
            1e3;2.5E-2                               | decimal(7,3)
            1e300;0.5                                | double
            1e300;9007199254740993                   | text
            1,5;2,5                                  | text
            TRUE;false                               | boolean
            true;N/A                                 | text
            2024-02-29;n/a                           | date
            2023-02-29;2023-03-01                    | text
            01/02/2024;03/04/2024                    | text
            2024-03-31 02:30;2024-04-01              | timestamp
            2024-01-01T00:00:00.123456789            | text
            2024-01-01T10:00:00Z;2024-01-01 10:00+02 | timestamptz
            2024-01-01T10:00:00Z;2024-01-01 10:00    | text
            08:30:00;23:59:59.5                      | time
            """)
    void takesTheTypeThatLosesNothing(String values, String type) {
        assertThat(settle(List.of(values.split(";", -1))).type()).hasToString(type);
    }

    @Test
    void trimsDecimalsOnlyWhereScalesVary() {
        assertThat(settle(List.of("5", "0.125")).type()).isEqualTo(DataType.trimmedDecimal(4, 3));
        assertThat(settle(List.of("5.000", "0.125")).type()).isEqualTo(DataType.decimal(4, 3));
    }

    @Test
    void mixesStoredNumbersWithoutLoss() {
        assertThat(settle(List.of(2L, 0.5)).type()).isEqualTo(DataType.DOUBLE);
        assertThat(settle(List.of(Long.MAX_VALUE, 0.5)).type()).isEqualTo(DataType.trimmedDecimal(20, 1));
        assertThat(settle(List.of(new BigDecimal("1.25"), Double.NaN)).type()).isEqualTo(DataType.DOUBLE);
    }

    @Test
    void mostlyNumbersKeepTheirMisfits() throws Exception {
        InferredType type = settle(ones(19, "many", "N/A"));

        assertThat(type).isEqualTo(new InferredType(DataType.TEXT, DataType.BIGINT));
        assertThat(type.read("many")).isEqualTo("many");
        assertThat(type.read(" 7")).isEqualTo("7");
        assertThat(type.read("N/A")).isNull();
        assertThat(settle(ones(18, "many"))).isEqualTo(InferredType.TEXT);
        assertThat(settle(ones(99, "007"))).isEqualTo(InferredType.TEXT);
    }

    @Test
    void neverRoundsAValueThatCameLater() {
        assertThatThrownBy(() -> settle(ones(1)).read("2.5")).isInstanceOf(InferredType.Outgrown.class);
        assertThatThrownBy(() -> settle(ones(1, "0.5")).read("0.25")).isInstanceOf(InferredType.Outgrown.class);
        assertThatThrownBy(() -> settle(ones(19, "x")).read("2.5")).isInstanceOf(InferredType.Outgrown.class);
    }

    @Property(seed = "7", tries = 2000)
    void everyValueSeenReadsBackAsTheSameNumber(@ForAll("columns") List<Object> values) throws Exception {
        InferredType type = settle(values);
        for (Object value : values) {
            Object read = type.read(value);
            if (read instanceof Number number && !(value instanceof String)) {
                assertThat(number.doubleValue()).isEqualTo(((Number) value).doubleValue());
            }
            if (read instanceof Long || (read instanceof BigDecimal && !(value instanceof Double))) {
                assertThat(new BigDecimal(read.toString()))
                        .isEqualByComparingTo(value.toString().strip());
            }
            if (read == null) {
                assertThat(Spelling.read((String) value)).isIn(Spelling.Mark.BLANK, Spelling.Mark.MISSING);
            }
        }
    }

    @Provide
    Arbitrary<List<Object>> columns() {
        return Arbitraries.<Object>oneOf(
                        Arbitraries.longs(),
                        Arbitraries.doubles(),
                        Arbitraries.bigDecimals().ofScale(5),
                        Arbitraries.strings().withChars("0123456789.-+e ").ofMaxLength(6))
                .list()
                .ofMaxSize(4);
    }
}
