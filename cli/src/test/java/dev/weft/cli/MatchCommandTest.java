package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows 2n and 2n + 1 are one firm. All have a note that a spreadsheet would run, and an {@code id} that is no key. */
class MatchCommandTest {
    @TempDir
    Path workspace;

    @BeforeEach
    void create() throws IOException {
        Random random = new Random(2);
        StringBuilder csv = new StringBuilder("no,name,id,note\n");
        for (int firm = 0; firm < 20; firm++) {
            String name = Long.toString(random.nextLong(), 36) + " " + Long.toString(random.nextLong(), 36);
            csv.append(2 * firm + ",x" + name + "," + firm % 4 + ",=1+1\n" + (2 * firm + 1) + ",x" + name + " Ltd,"
                    + firm % 4 + ",=1+1\n");
        }
        Files.writeString(workspace.resolve("firms.csv"), csv);
        Files.writeString(workspace.resolve("weft.yaml"), "sources:\n  shop:\n    location: firms.csv\n");
        assertThat(match("create", "same", "shop.firms", "--key", "no", "--budget", "6")
                        .err())
                .contains("It compares name", "weft match label same");
    }

    private Run run(String input, String... arguments) {
        return Run.withInput(
                input,
                workspace,
                Stream.concat(Stream.of("match"), Stream.of(arguments)).toArray(String[]::new));
    }

    private Run match(String... arguments) {
        Run run = run("", arguments);
        assertThat(run.status()).as(run.err()).isZero();
        return run;
    }

    private static List<NamedCsvRecord> lines(Run run) {
        return CsvReader.builder().ofNamedCsvRecord(run.out()).stream().toList();
    }

    private static List<String> pairs(Run run) {
        return lines(run).stream()
                .map(line -> line.getField("left_id") + " " + line.getField("right_id"))
                .toList();
    }

    @Test
    void worksheetsGoOutAndComeBackUntilTheBudgetIsSpent() throws IOException {
        Run first = match("ask", "same", "--count", "3");
        assertThat(lines(first)).hasSize(3).allSatisfy(line -> {
            assertThat(line.getField("left_note")).isEqualTo("'=1+1");
            assertThat(line.getHeader())
                    .startsWith("left_id", "right_id", "answer")
                    .contains("left_id_2")
                    .doesNotHaveDuplicates();
        });
        String out = workspace.resolve("out.xlsx").toString();
        match("ask", "same", "--count", "3", "-o", out);
        assertThat(match("answer", "same", out).err()).contains("has no answers");
        assertThat(pairs(match("ask", "same", "--count", "3", "--except", out)))
                .hasSize(3)
                .doesNotContainAnyElementsOf(pairs(first));

        Path back = Files.writeString(
                workspace.resolve("back.csv"),
                lines(first).stream()
                        .map(line -> "TRUE;" + line.getField("question") + "\r\n")
                        .collect(Collectors.joining("", "Answer;Question\r\n", "")));
        assertThat(match("answer", "same", back.toString(), "--by", "ann").err())
                .contains("3 yes, 0 no");
        assertThat(pairs(match("show", "same", "--format", "csv"))).containsAll(pairs(first));
        Run second = match("ask", "same", "--count", "10");
        assertThat(pairs(second)).hasSize(3).doesNotContainAnyElementsOf(pairs(first));
        assertThat(second.err()).contains("The budget of 6 labels leaves only 3 questions.");
        assertThat(pairs(match("ask", "same", "--second-opinions", "--by", "bo")))
                .containsExactlyInAnyOrderElementsOf(pairs(first));
    }

    @Test
    void askingAgainKeepsAnswersThatWereNeverSaved() throws IOException {
        Path sheet = workspace.resolve("pairs.csv");
        String[] ask = {"ask", "same", "--count", "1", "-o", sheet.toString()};
        Files.writeString(sheet, "left_id,right_id,score\n");
        match(ask);
        assertThat(match(ask).err()).doesNotContain("kept");

        String question = lines(match("ask", "same")).get(0).getField("question");
        String filled = "question,answer\n" + question + ",yes\n";
        String mistyped = filled.replace(",yes", ",yse");
        for (String text : List.of(filled, mistyped)) {
            Files.writeString(sheet, text);
            assertThat(match(ask).err()).contains("it is kept as");
        }
        assertThat(workspace.resolve("unsaved-1-pairs.csv")).hasContent(filled);
        assertThat(workspace.resolve("unsaved-2-pairs.csv")).hasContent(mistyped);

        Files.writeString(sheet, filled);
        match("answer", "same", sheet.toString(), "--by", "ann");
        assertThat(match(ask).err()).doesNotContain("kept");
    }

    @Test
    void aQueryNamesNoStageThatIsOverInAMoment() {
        Run run = Run.in(workspace, "sql", "CREATE MATCH other ON shop.firms LEARN");
        assertThat(run.err()).contains("Saved the match").doesNotContain("Sorting records");
    }

    @Test
    void eachKeyIsSavedAsItIsGiven() {
        assertThat(run("", "label", "same").err()).contains("Use `weft match ask`");

        Run slip = run("y\nn\nb\nb\nn\nw\ns\nwhat\ny\n", "label", "same", "--by", "ann");
        assertThat(slip.status()).isEqualTo(1);
        assertThat(slip.out())
                .containsSubsequence(
                        "1. Rows", "«", "note  = =1+1", "(you said no)", "(you said yes)", "Withdrawn.", "Skipped.");
        assertThat(slip.err()).contains("Saved 0 yes and 1 no.", "'what' is not one of the keys");
        assertThat(match("labels", "same", "--format", "csv").out())
                .hasLineCount(2)
                .endsWith(",no,ann,applies\n");

        Run resumed = run("n\n".repeat(9), "label", "same");
        assertThat(resumed.err()).contains("Saved 0 yes and 5 no.").containsIgnoringCase("budget");
        assertThat(match("status", "same", "--format", "csv").out()).contains("labels,6\n");
    }

    @Test
    void oneNamedPairIsExplainedAndAnswered() {
        assertThat(match("why", "same", "0", "1").err()).contains("Rows 0 and 1 match.");
        match("say", "same", "1", "0", "no");
        for (String listing : List.of("show", "ask", "labels")) {
            assertThat(match(listing, "same", "--format", "json").out())
                    .as(listing)
                    .containsPattern("^\\[\\{\"left_id\":\\d+,\"right_id\":\\d+,");
        }
        assertThat(pairs(match("show", "same", "--columns", "--format", "csv"))).doesNotContain("0 1");
        assertThat(match("show", "same", "--doubts", "--format", "csv").out())
                .startsWith("left_id,right_id,matched,doubt,why,");
        assertThat(match("say", "same", "0", "1", "withdraw").err()).contains("1 withdrawn");
        assertThat(pairs(match("show", "same", "--format", "csv"))).hasSize(20).contains("0 1");

        assertThat(run("", "say", "same", "0", "0", "yes").err()).contains("A pair needs two rows");
        assertThat(run("", "create", "same", "shop.firms").err()).contains("--replace");
        assertThat(run("", "ask", "same", "--count", "0").status()).isEqualTo(2);
    }
}
