package dev.weft.integration;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.weft.adapters.data.Cancellation;
import dev.weft.integration.servers.PostgresDatabase;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A worksheet on a database, whose columns have declared types. */
class WorksheetTypesTest {
    private static final Map<String, String> REWRITTEN = Map.of(
            "n", "7.0",
            "amount", "1.234,5",
            "ratio", "1.2E+11",
            "ok", "FALSE",
            "day", "45355",
            "clock", "7:10 PM",
            "stamp", "25.12.2024 10:15",
            "instant", "12/25/2024 10:15");

    private final Cancellation never = new Cancellation();

    @TempDir
    Path folder;

    @Test
    void eachTypeIsConfirmedByACopyAndCorrectedAsASpreadsheetWritesIt() throws SQLException, IOException {
        try (PostgresDatabase postgres = new PostgresDatabase();
                Weft weft = Weft.open(folder)) {
            postgres.execute("""
                    CREATE TABLE t (id int PRIMARY KEY, n int, amount numeric(8,2), ratio float8, ok bool, day date,
                        clock time, stamp timestamp, instant timestamptz, span interval, doc jsonb, tags text[], raw bytea);
                    INSERT INTO t VALUES (1, -3, 2.5, 1e-7, true, '2020-01-02', '01:02:03.5', '2020-01-02 03:04:05.678',
                        '2020-01-02 03:04Z', '-1 day 2 hours', '{"a": [1, "x"]}', '{a,"b c"}', '\\x00ff')""");
            weft.add("pg", postgres.location(), never).close();
            Path file = folder.resolve("out.csv");
            weft.export(weft.reviewAsk("pg.t", 12, never), file, FileFormat.CSV, never);
            List<NamedCsvRecord> questions;
            try (CsvReader<NamedCsvRecord> lines = CsvReader.builder().ofNamedCsvRecord(file)) {
                questions = lines.stream().toList();
            }

            assertThat(answer(weft, questions, it -> it.getField("value")))
                    .contains("0 corrections and 12 confirmations");
            assertThat(answer(weft, questions, it -> REWRITTEN.getOrDefault(it.getField("column"), "")))
                    .contains("8 corrections", "replaces 8 earlier answers");
            assertThat(weft.sql("SELECT n, amount, ratio, ok, day, clock, stamp, instant FROM pg.t", never)
                            .toList())
                    .hasToString(
                            "[[7, 1234.50, 1.2E11, false, 2024-03-04, 19:10, 2024-12-25T10:15, 2024-12-25T10:15:00Z]]");
        }
    }

    private String answer(Weft weft, List<NamedCsvRecord> questions, Function<NamedCsvRecord, String> answer)
            throws IOException {
        Path file = folder.resolve("back.csv");
        try (CsvWriter lines = CsvWriter.builder().fieldSeparator(';').build(file)) {
            lines.writeRecord("question", "answer");
            questions.forEach(it -> lines.writeRecord(it.getField("question"), answer.apply(it)));
        }
        return weft.reviewAnswer(file, never).notes().toString();
    }
}
