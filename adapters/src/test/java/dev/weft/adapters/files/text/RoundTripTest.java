package dev.weft.adapters.files.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.source.Selection;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table reads back the same in whichever syntax it is written. */
class RoundTripTest {
    private static final List<String> NAMES = List.of("id", "remark", "amount", "day", "zip");
    private static final List<String> PIECES =
            List.of("red fox", "Müller", "a,b", "x;y", "p|q", "say \"hi\"", "it's", "two\nlines", "t\tb", "c:\\d", "€");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void readsBackWhatWasWritten(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 75; round++) {
            List<List<Object>> rows = table(random);
            Style style = Style.any(random);
            String text = style.write(rows, random);
            Charset encoding = Charset.forName(pick(random, "UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"));

            ReadFile file = ReadFile.of(text.getBytes(encoding), Map.of(), Selection.ALL);

            assertThat(file.schema().columnNames())
                    .as("%s in %s", text, encoding)
                    .isEqualTo(NAMES);
            assertThat(file.rows()).as("%s in %s", text, encoding).isEqualTo(rows);
        }
    }

    /** The last row has what tells each style from the others: a late day, and a quote and delimiter within a field. */
    private static List<List<Object>> table(Random random) {
        List<List<Object>> rows = new ArrayList<>();
        for (long id = 1, count = 2L + random.nextInt(12); id <= count; id++) {
            boolean last = id == count;
            rows.add(Arrays.asList(
                    id,
                    last
                            ? "Müller's \"best\", or;so|they\tsay"
                            : random.nextInt(6) == 0 ? null : piece(random) + " " + piece(random),
                    !last && random.nextInt(6) == 0
                            ? null
                            : BigDecimal.valueOf(random.nextInt() >> random.nextInt(30), 2),
                    LocalDate.of(1990 + random.nextInt(40), 1 + random.nextInt(12), last ? 28 : 1 + random.nextInt(28)),
                    "0" + (1000 + random.nextInt(9000))));
        }
        return rows;
    }

    private static String piece(Random random) {
        return PIECES.get(random.nextInt(PIECES.size()));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private record Style(
            String delimiter,
            String space,
            String quote,
            boolean backslash,
            boolean quoteAll,
            String lineEnd,
            String marks,
            String dates) {
        static Style any(Random random) {
            return new Style(
                    pick(random, ",", ";", "\t", "|"),
                    pick(random, "", "", " "),
                    pick(random, "\"", "\"", "'"),
                    random.nextInt(4) == 0,
                    random.nextInt(4) == 0,
                    pick(random, "\n", "\r\n", "\r"),
                    pick(random, ".", ",", ".,", ",.", ",\u00A0", ".'"),
                    pick(random, "uuuu-MM-dd", "dd/MM/uuuu", "M/d/uuuu", "dd.MM.uuuu", "d MMM uuuu", "MMMM d, uuuu"));
        }

        String write(List<List<Object>> rows, Random random) {
            List<String> lines = new ArrayList<>();
            if (random.nextBoolean()) {
                lines.add("Report for the year" + delimiter.repeat(random.nextBoolean() ? 0 : NAMES.size() - 1));
            }
            lines.add(line(NAMES));
            for (List<Object> row : rows) {
                if (random.nextInt(10) == 0) {
                    lines.add(delimiter.repeat(random.nextInt(NAMES.size())));
                }
                lines.add(line(row));
            }
            if (random.nextBoolean()) {
                lines.addAll(List.of("", "Figures are provisional"));
            }
            return String.join(lineEnd, lines) + pick(random, "", lineEnd);
        }

        private String line(List<?> values) {
            return values.stream()
                    .map(value -> value == null ? "" : field(spell(value)))
                    .collect(Collectors.joining(delimiter + space));
        }

        private String spell(Object value) {
            if (value instanceof BigDecimal number) {
                String grouped = String.format(Locale.ROOT, "%,.2f", number);
                return grouped.replace(",", "_").replace('.', marks.charAt(0)).replace("_", marks.substring(1));
            }
            return value instanceof LocalDate day
                    ? DateTimeFormatter.ofPattern(dates, Locale.US).format(day)
                    : value.toString();
        }

        private String field(String text) {
            if (!quoteAll
                    && Stream.of(delimiter, quote, "\n", backslash ? "\\" : quote)
                            .noneMatch(text::contains)) {
                return text;
            }
            String inside = backslash
                    ? text.replace("\\", "\\\\").replace(quote, "\\" + quote)
                    : text.replace(quote, quote + quote);
            return quote + inside + quote;
        }
    }
}
