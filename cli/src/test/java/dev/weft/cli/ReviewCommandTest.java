package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ReviewCommandTest {
    /** Item 3 is sold five times, item 7 twice, and item 9 once. */
    private static final String SOLD =
            "SELECT weight FROM shop.items JOIN (VALUES (3), (3), (3), (3), (3), (7), (7), (9)) AS s(id) USING (id)";

    @TempDir
    Path workspace;

    @BeforeEach
    void addItems() throws IOException {
        writeItems(workspace, 0, "=1+1");
    }

    /** The weights of items 3, 7 and 9 are no numbers. */
    private static void writeItems(Path folder, int firstName, String third) throws IOException {
        StringBuilder csv = new StringBuilder("id,name,weight\n");
        for (int id = 1; id <= 100; id++) {
            String weight = Map.of(3, third, 7, "heavy", 9, "light").getOrDefault(id, String.valueOf(20 + id % 30));
            csv.append(id + ",item " + (100 + firstName + id) + "," + weight + "\n");
        }
        Files.writeString(folder.resolve("items.csv"), csv);
        Files.writeString(folder.resolve("weft.yaml"), "sources:\n  shop:\n    location: items.csv\n");
    }

    private List<NamedCsvRecord> ask(String query, String budget) {
        Run run = Run.in(workspace, "review", "ask", query, "--budget", budget);
        assertThat(run.status()).as(run.err()).isZero();
        return CsvReader.builder().ofNamedCsvRecord(run.out()).stream().toList();
    }

    private static String line(NamedCsvRecord question, String answer) {
        return question.getField("question") + "," + answer + "\n";
    }

    private static Run answer(Path folder, String lines) throws IOException {
        Path file = Files.writeString(folder.resolve("back.txt"), "question,answer\n" + lines);
        return Run.in(folder, "review", "answer", file.toString());
    }

    private static String weights(Path folder) {
        return Run.in(
                        folder,
                        "sql",
                        "SELECT weight FROM shop.items WHERE id IN (3, 7, 9) ORDER BY id",
                        "--format",
                        "csv")
                .out();
    }

    @Test
    void askingAgainKeepsAnswersThatWereNeverSaved() throws IOException {
        Path sheet = workspace.resolve("check.csv");
        String[] again = {"review", "ask", SOLD, "--budget", "1", "-o", sheet.toString()};
        String filled = "question,answer\n" + line(ask(SOLD, "1").get(0), "25");
        Run.in(workspace, again);
        assertThat(Run.in(workspace, again).err()).contains("Wrote").doesNotContain("kept");

        Files.writeString(sheet, filled);
        assertThat(Run.in(workspace, again).err()).contains("it is kept as");
        assertThat(workspace.resolve("unsaved-1-check.csv")).hasContent(filled);

        Files.writeString(sheet, filled);
        assertThat(Run.in(workspace, "review", "answer", sheet.toString()).status())
                .isZero();
        assertThat(Run.in(workspace, again).err()).contains("Wrote").doesNotContain("kept");
    }

    @Test
    void aWorksheetIsRankedAnsweredElsewhereAndNeverRepeated(@TempDir Path colleague) throws IOException {
        List<NamedCsvRecord> questions = ask(SOLD, "3");
        assertThat(questions)
                .extracting(it -> it.getField("row") + " " + it.getField("value") + " " + it.getField("impact"))
                .containsExactly("3 '=1+1 5", "7 heavy 2", "9 light 1");
        assertThat(questions.get(1).getField("context")).isEqualTo("id: 7; name: item 107");

        String lines = line(questions.get(0), "'=1+1") + line(questions.get(1), "27.0") + line(questions.get(2), "");
        writeItems(colleague, 0, "=1+1");
        assertThat(answer(colleague, lines).err()).contains("1 correction and 1 confirmation", "Skipped 1 question");
        assertThat(weights(colleague)).isEqualTo("weight\n=1+1\n27\nlight\n");
        String history = Run.in(colleague, "history").out();
        assertThat(answer(colleague, lines).err()).contains("nothing has changed");
        assertThat(Run.in(colleague, "history").out()).isEqualTo(history);

        answer(workspace, lines);
        assertThat(ask("shop.items", "5"))
                .extracting(it -> it.getField("row") + " " + it.getField("column"))
                .contains("9 weight")
                .doesNotContain("3 weight", "7 weight");
    }

    @Test
    void oneBadLineRefusesAll() throws IOException {
        List<NamedCsvRecord> questions = ask(SOLD, "2");
        String good = line(questions.get(1), "27");
        assertThat(answer(workspace, good + line(questions.get(1), "28")).err()).contains("line 3", "answered both");

        writeItems(workspace, 0, "changed");
        Run changed = answer(workspace, good + line(questions.get(0), "23"));
        assertThat(changed.status()).isEqualTo(1);
        assertThat(changed.err()).contains("line 3", "has changed since", "No answer was saved");

        writeItems(workspace, 1000, "=1+1");
        assertThat(answer(workspace, good).err()).contains("line 2", "may name another row");
        assertThat(weights(workspace)).isEqualTo("weight\n=1+1\nheavy\nlight\n");
    }

    @Test
    void theBudgetIsSpentInCosts() throws IOException {
        Files.writeString(
                workspace.resolve("weft.yaml"),
                "sources:\n  shop:\n    location: items.csv\n    tables: {items: {check_cost: 900, check_costs: {weight: 0.1, nmae: 2}}}\n");
        Run.in(workspace, "sql", "CREATE VIEW sold AS " + SOLD);
        assertThat(ask("sold", "0.3")).hasSize(3);
        assertThat(Run.in(workspace, "review", "ask", "sold", "--budget", "0.25")
                        .err())
                .contains("Only 2 cells are worth asking, which leaves 0.05 of the budget.", "Did you mean name?");
        assertThat(Run.in(workspace, "review", "ask", "sold", "--budget", "0").status())
                .isEqualTo(2);
    }

    @Test
    void aWorkbookComesBackAsItWentOut() {
        String file = workspace.resolve("out.xlsx").toString();
        Run.in(workspace, "review", "ask", SOLD, "--budget", "2", "-o", file);
        assertThat(Run.in(workspace, "review", "answer", file).err()).contains("has no answers");
    }

    @Test
    void linesAnswerWhereThereIsNoTerminal() {
        assertThat(Run.in(workspace, "review", SOLD, "--budget", "2").err()).contains("Use `weft review ask`");

        Run slip = Run.withInput("s\nt 27\nwhat\nx\n", workspace, "review", SOLD, "--budget", "3");
        assertThat(slip.status()).isEqualTo(1);
        assertThat(slip.err())
                .contains("Saved 1 correction", "corrected cells 2 times", "'what' is not one of the keys");
        assertThat(weights(workspace)).isEqualTo("weight\n=1+1\n27\nlight\n");

        Run resumed = Run.withInput("K\nx\n", workspace, "review", SOLD, "--budget", "2");
        assertThat(resumed.out()).doesNotContain("heavy");
        assertThat(resumed.err()).contains("1 correction and 1 confirmation", "The budget is spent.");
        assertThat(weights(workspace)).isEqualTo("weight\n=1+1\n27\n\n");
    }

    @Test
    void atATerminalASlipIsAskedAgain() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InputStream in = new ByteArrayInputStream("zt\rt23\rq".getBytes(UTF_8));
        Console console =
                new Console(in, out, new PrintStream(out, true, UTF_8), true, true, true, Map.of(), new Cancellation());
        try (Weft weft = Weft.open(workspace);
                TerminalKeys keys = new TerminalKeys(
                        new DumbTerminal("test", "xterm", in, OutputStream.nullOutputStream(), UTF_8))) {
            new ReviewDialogue(console, keys).run(weft, SOLD, 3);
        }
        assertThat(out.toString(UTF_8))
                .containsSubsequence(
                        "name: item 103",
                        "5 uses in the result",
                        "'z' is not one",
                        "No value was typed",
                        "Saved '23'",
                        "in row 7",
                        "to go on");
        assertThat(weights(workspace)).isEqualTo("weight\n23\nheavy\nlight\n");
    }
}
