package dev.weft.cleaning.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Histories hold these hashes and spellings. */
class WitnessTest {
    @ParameterizedTest
    @CsvSource({
        "1.50, 1.5",
        "-20.00, -20",
        "100, 100",
        "007.0, 007.0",
        "TRUE, 1",
        "false, 0",
        "'',",
        "2024-01-30 00:00:00, 2024-01-30",
        "2024-01-30T10:20:00.500Z, 2024-01-30 10:20:00.5",
        "2024-01-30 10:20:00+02, 2024-01-30 10:20:00+02"
    })
    void portableSpellingsNeverChange(String text, String portable) {
        assertThat(Portable.text(text)).isEqualTo(portable);
    }

    @Test
    void theHashOfAPlainTextStillRecognisesItsRow() {
        TableSchema schema = new TableSchema(
                TableName.of("s", "t"),
                List.of(new Column("paid", DataType.BOOLEAN, "")),
                List.of(),
                List.of(),
                "",
                OptionalLong.empty(),
                List.of());
        Witness old = new Witness(Map.of("paid", Witness.hash("true")), Set.of());
        assertThat(old.recognises(new StoredRow(schema, "", List.of("true")), "town"))
                .isTrue();
        assertThat(old.recognises(new StoredRow(schema, "", List.of("false")), "town"))
                .isFalse();
    }
}
