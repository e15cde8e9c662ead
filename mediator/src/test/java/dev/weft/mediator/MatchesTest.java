package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Row n of {@code lake.a} is row 100 + n of {@code lake.b}. */
class MatchesTest {
    private static final int ROWS = 30;

    private final Cancellation never = new Cancellation();

    @TempDir
    Path folder;

    @AutoClose
    private Weft weft;

    private Matches matches;

    @BeforeEach
    void create() throws IOException {
        write("a", "id,name,street,city", row -> row);
        write("b", "id,Full Name,select,town", row -> 100 + row);
        weft = Weft.open(folder);
        weft.add("lake", folder.resolve("lake").toString(), never).close();
        matches = weft.matches(Progress.NONE, never);
        matches.create(MatchRequest.of("same", "lake.a", "lake.b")).close();
    }

    private void write(String table, String header, IntUnaryOperator id) throws IOException {
        Random random = new Random(1);
        Stream<String> lines = IntStream.rangeClosed(1, ROWS)
                .mapToObj(row -> id.applyAsInt(row) + "," + word(random) + " " + word(random) + "," + word(random)
                        + " Road,Town " + row % 3);
        Files.write(
                Files.createDirectories(folder.resolve("lake")).resolve(table + ".csv"),
                Stream.concat(Stream.of(header), lines).toList());
    }

    private static String word(Random random) {
        return random.ints(7, 'a', 'z' + 1)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private Labeller as(String person) {
        return matches.labeller("same", Optional.of(person));
    }

    private List<String> pairs() {
        return matches.show("same", false).toList().stream()
                .map(row -> row.get(0) + " " + row.get(1))
                .toList();
    }

    private String labels() {
        return matches.labels("same").toList().toString();
    }

    private List<String> asked(String person, AskOptions options) {
        return as(person).questions(options).questions().stream()
                .map(it -> it.leftId() + " " + it.rightId())
                .toList();
    }

    private void sql(String statement) {
        weft.sql(statement, never).close();
    }

    private Path sheet(String text) throws IOException {
        return Files.writeString(folder.resolve("sheet.csv"), text);
    }

    @Test
    void aMatchFollowsUndoAndSwitch() {
        Branches branches = weft.branches(Progress.NONE, never);
        List<String> before = pairs();
        Labeller began = as("one");
        branches.create("other", OptionalLong.empty(), true);
        began.say("1", "101", "no");
        assertThat(pairs()).isEqualTo(before).contains("1 101");
        branches.switchTo("main");
        assertThat(pairs()).doesNotContain("1 101");
        branches.undo(OptionalLong.empty());
        assertThat(pairs()).isEqualTo(before);
    }

    @Test
    void dropsOnlyItsOwnStagesWithAMatch() {
        Path stages = folder.resolve(".weft/cache/matches");
        String[] first = stages.toFile().list();
        matches.create(MatchRequest.of("Other", "lake.a")).close();
        assertThat(stages.toFile().list()).hasSize(2);

        weft.sql("DROP MATCH \"Other\"", never).close();

        assertThat(stages.toFile().list()).containsExactly(first);
    }

    @Test
    void theMajorityDecidesAndATieIsAskedAgainOfOthers() {
        assertThat(pairs()).hasSize(ROWS).contains("1 101");
        as("ann").say("1", "101", "no").close();
        assertThat(pairs()).doesNotContain("1 101");
        assertThat(asked("bo", AskOptions.of(500))).doesNotContain("1 101");
        assertThat(asked("bo", new AskOptions(5, true, List.of()))).containsExactly("1 101");
        assertThat(asked("ann", new AskOptions(5, true, List.of()))).isEmpty();

        assertThat(as("bo").say("1", "101", "yes").notes().toString()).contains("as many answers for as against");
        assertThat(asked("cy", AskOptions.of(500))).startsWith("1 101").doesNotHaveDuplicates();
        assertThat(asked("bo", AskOptions.of(500))).doesNotContain("1 101");

        as("cy").answer(as("cy").questions(AskOptions.of(1)).questions().get(0).id(), true);
        assertThat(labels())
                .isEqualTo("[[1, 101, no, ann, outvoted], [1, 101, yes, bo, applies], [1, 101, yes, cy, applies]]");
        assertThat(pairs()).contains("1 101");
        assertThat(matches.why("same", "1", "101").notes().toString()).contains("101 match.", "no by ann, yes by bo");
    }

    @Test
    void labelsOutliveAReplacementOverTheSameInputsAndEndWithTheMatch() {
        as("ann").say("1", "101", "no").close();
        matches.create(new MatchRequest(
                        "SAME",
                        List.of("lake.b", "LAKE.A"),
                        Optional.of("one-to-one"),
                        List.of("Full Name=name", "select = street"),
                        List.of("town", "city"),
                        List.of("id"),
                        Optional.of(50),
                        Optional.of(2),
                        true))
                .close();
        assertThat(labels()).isEqualTo("[[101, 1, no, ann, applies]]");
        assertThat(matches.list().toList().toString())
                .contains(
                        "ON lake.b KEY (id), lake.a KEY (id) LEARN ONE TO ONE COMPARE (\"Full Name\" = name, \"select\" = street) IGNORE (town, city) BUDGET 50 SEED 2");
        sql("CREATE OR REPLACE MATCH same ON lake.a LEARN");
        assertThat(labels()).isEqualTo("[[1, 101, no, ann, other inputs]]");
        sql("DROP MATCH same");
        sql("CREATE MATCH same ON lake.a, lake.b LEARN");
        assertThat(labels()).isEqualTo("[]");
    }

    @Test
    void aLabelAndAnOpenQuestionFollowTheirRowsThroughCorrectionsAndARenumbering() throws IOException {
        as("ann").say("1", "101", "no").close();
        String question = as("bo").questions(new AskOptions(1, true, List.of()))
                .questions()
                .get(0)
                .id();
        for (String column : List.of("name", "street", "city")) {
            weft.correct("lake.a", "1", column, "other", never).close();
        }
        assertThat(labels()).isEqualTo("[[1, 101, no, ann, applies]]");

        write("b", "id,Full Name,select,town", row -> 101 + row % ROWS);
        as("bo").answerWorksheet(sheet("question,answer\n" + question + ",No.\n"))
                .close();
        assertThat(labels()).isEqualTo("[[1, 102, no, ann, applies], [1, 102, no, bo, applies]]");

        Path table = folder.resolve("lake/b.csv");
        Files.writeString(
                table, Files.readString(table).replaceFirst("\n102,.*", "\n102,someone else,Far Road,Town 1"));
        assertThat(labels()).isEqualTo("[[1, 101, no, ann, held back], [1, 102, no, bo, held back]]");
        assertThat(matches.status("same").notes().toString()).contains("held back");
        assertThatThrownBy(() -> as("bo").answerWorksheet(folder.resolve("sheet.csv")))
                .hasMessageContaining("line 2: Row 1 or row 101 is gone");
    }

    @Test
    void aLabelOnAViewOutlivesACorrectionThatChangesItsRowsFingerprint() {
        sql("CREATE VIEW \"just names\" AS SELECT name FROM lake.a");
        matches.create(MatchRequest.of("my match", "just names", "lake.b")).close();
        List<Object> pair = matches.show("my match", true).toList().stream()
                .filter(row -> row.get(1).toString().equals("101"))
                .findFirst()
                .orElseThrow();
        matches.labeller("my match", Optional.of("ann"))
                .say(pair.get(0).toString(), "101", "yes")
                .close();
        weft.correct("lake.a", "1", "name", "other", never).close();
        assertThat(matches.show("my match", true).toList())
                .anySatisfy(row -> assertThat(row.toString()).contains(", 101, ", ", other, "));
        assertThat(matches.labels("my match").toList().toString())
                .endsWith("101, yes, ann, applies]]")
                .doesNotContain(pair.get(0).toString());
    }

    @Test
    void tablesWithNothingInCommonGiveNoPairsAndSayWhy() throws IOException {
        Files.writeString(folder.resolve("lake/c.csv"), "id,size\n1,17.5\n2,80.25\n3,17.5\n");
        assertThat(matches.create(MatchRequest.of("none", "lake.a", "lake.c"))
                        .notes()
                        .toString())
                .contains("no columns that say the same thing", "--compare");
        try (Result empty = matches.show("none", false)) {
            assertThat(empty.next()).isFalse();
            assertThat(empty.notes()).hasSizeGreaterThan(2).contains("none has 0 pairs, with no labels.");
        }
        PairBatch batch = matches.labeller("none", Optional.empty()).questions(AskOptions.of(5));
        assertThat(batch.isWorthGoingOn()).isFalse();
    }

    @Test
    void aSheetOfIdsNamesItsPeopleAndIsSavedWholeAndOnce() throws IOException {
        Labeller anyone = matches.labeller("same", Optional.empty());
        String good = "Left ID;right_id;answer;by\n1;101;Y;ann\n1;101;FALSE;bo\n2.0;103;0;ann\n3;103;;ann\n";
        for (String bad : List.of("4;104;yes and no;ann", "4;999;yes;ann", "1;101;no;Ann", ";;yes;ann")) {
            Path file = sheet(good + bad);
            assertThatThrownBy(() -> anyone.answerWorksheet(file))
                    .hasMessageContainingAll("line 6", "No answer was saved");
        }
        Path file = sheet(good);
        assertThatThrownBy(() -> as("ann").answerWorksheet(file)).hasMessageContaining("line 3: Its column by says bo");
        assertThat(labels()).isEqualTo("[]");
        assertThat(anyone.answerWorksheet(file).notes().get(0)).endsWith("1 yes, 2 no.");
        int steps = weft.history().toList().size();
        assertThat(anyone.answerWorksheet(file).notes().get(0)).contains("nothing has changed");
        assertThat(weft.history().toList()).hasSize(steps);
    }

    @Test
    void anXlsxComesBackWithWordsTruthValuesAndNumbers() throws IOException {
        List<PairQuestion> questions = as("ann").questions(AskOptions.of(4)).questions();
        Path file = folder.resolve("pairs.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "Test", null)) {
            Worksheet sheet = book.newWorksheet("Pairs");
            sheet.value(0, 0, "Answer");
            sheet.value(0, 1, "Question");
            sheet.value(1, 0, "Yes ");
            sheet.value(2, 0, false);
            sheet.value(3, 0, 1);
            for (int line = 0; line < questions.size(); line++) {
                sheet.value(line + 1, 1, questions.get(line).id());
            }
        }
        assertThat(as("ann").answerWorksheet(file).notes()).contains("Skipped 1 question with no answer.");
        List<String> answers = List.of("yes", "no", "yes");
        assertThat(matches.labels("same").toList().stream().map(Object::toString))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, answers.size())
                        .mapToObj(line -> "[" + questions.get(line).leftId() + ", "
                                + questions.get(line).rightId() + ", " + answers.get(line) + ", ann, applies]")
                        .toList());
    }

    @Test
    void namesMatchWhetherTheirLettersAreComposedOrNot() throws IOException {
        List<String> names = List.of("Zoë Müller", "Renée Çelik", "Nguyễn Văn Hùng", "김민준", "이서연", "Γιώργος Παπάς");
        String csv = IntStream.range(0, names.size())
                .mapToObj(row -> row + "," + names.get(row) + "\n")
                .collect(Collectors.joining("", "id,name\n", ""));
        Files.writeString(folder.resolve("lake/nfc.csv"), Normalizer.normalize(csv, Normalizer.Form.NFC));
        Files.writeString(folder.resolve("lake/nfd.csv"), Normalizer.normalize(csv, Normalizer.Form.NFD));
        sql("CREATE MATCH forms ON lake.nfc KEY (id), lake.nfd KEY (id) LEARN");
        assertThat(matches.show("forms", false).toList())
                .hasSameSizeAs(names)
                .allSatisfy(pair -> assertThat(pair.get(0)).isEqualTo(pair.get(1)));
        assertThat(matches.labeller("forms", Optional.empty())
                        .questions(AskOptions.of(50))
                        .questions())
                .filteredOn(question -> question.leftId().equals(question.rightId()))
                .isNotEmpty()
                .flatExtracting(PairQuestion::lines)
                .allSatisfy(
                        line -> assertThat(line.right()).isEqualTo(line.left()).noneMatch(PairQuestion.Piece::differs));
    }

    @Test
    void aFusionCannotLearnAMatchOfItsOwn() {
        for (String inputs : List.of("lake.a", "lake.a, lake.b")) {
            assertThatThrownBy(() -> sql("CREATE FUSION one ON " + inputs + " LEARN"))
                    .hasMessageContaining("Make it with CREATE MATCH");
        }
    }

    @Test
    void aWorksheetOfSomethingElseIsRefusedByName() {
        sql("CREATE MATCH other ON lake.a, lake.b LEARN");
        Path pairs = folder.resolve("pairs.csv");
        Path cells = folder.resolve("cells.csv");
        weft.export(
                matches.labeller("other", Optional.empty()).worksheet(AskOptions.of(2), List.of()),
                pairs,
                FileFormat.CSV,
                never);
        weft.export(weft.reviewAsk("lake.a", 2, never), cells, FileFormat.CSV, never);
        assertThatThrownBy(() -> as("ann").answerWorksheet(pairs))
                .hasMessageContaining("of the match other, and not of same");
        assertThatThrownBy(() -> as("ann").answerWorksheet(cells)).hasMessageContaining("weft review answer");
        assertThatThrownBy(() -> weft.reviewAnswer(pairs, never)).hasMessageContaining("weft match answer");
    }

    @Test
    void aMatchThatWasWrittenByHandIsShownButTakesNoLabels() {
        sql("CREATE MATCH \"by hand\" ON lake.a SIMILARITY jaccard(a.name, b.name) THRESHOLD 0.9");
        try (Result empty = matches.show("by hand", true)) {
            assertThat(empty.notes().toString()).contains("none that it compares reaches its threshold");
            assertThat(empty.next()).isFalse();
        }
        assertThatThrownBy(() -> matches.labeller("by hand", Optional.empty())).hasMessageContaining("written by hand");
        assertThatThrownBy(() -> matches.status("sane")).hasMessageContainingAll("There is no match sane", "same");
    }

    @Test
    void aWrittenMatchShowsEveryPairOfEveryCluster() throws IOException {
        Files.writeString(folder.resolve("lake/c.csv"), "id,size\n1,10\n2,11\n3,13\n4,50\n5,50\n6,90\n");
        Files.writeString(folder.resolve("lake/d.csv"), "id,size\n7,9\n8,12\n");
        String alike = " SIMILARITY 10 - abs(a.size - b.size) THRESHOLD 8";
        sql("CREATE MATCH chain ON lake.c" + alike);
        sql("CREATE MATCH across ON lake.c, lake.d" + alike);
        sql("CREATE MATCH single ON lake.c" + alike + " CLUSTER BY STABLE MATCHING");
        assertThat(matches.show("chain", false).toList())
                .hasToString("[[1, 2, 9.0], [1, 3, 8.0], [2, 3, 8.0], [4, 5, 10.0]]");
        assertThat(matches.show("single", false).toList()).hasToString("[[1, 2, 9.0], [4, 5, 10.0]]");
        try (Result across = matches.show("across", true)) {
            assertThat(across.fields())
                    .extracting(Field::name)
                    .containsExactly("left_id", "right_id", "score", "left_size", "right_size");
            assertThat(across.toList())
                    .hasSize(6)
                    .contains(List.of(1L, 7L, 9.0, 10L, 9L), List.of(3L, 7L, 8.0, 13L, 9L));
        }
    }

    @Test
    void aNameThatLooksLikeAMissingValueIsCompared() throws IOException {
        Files.writeString(
                folder.resolve("lake/c.csv"),
                "id,first,last,town\n1,Nan,Null,N/A\n2,Nan,Null,N/A\n3,Ida,Berg,Ulm\n4,Olga,Stein,Graz\n");
        sql("CREATE MATCH people ON lake.c LEARN");
        assertThat(matches.why("people", "1", "2").toList().toString())
                .contains("[first, Nan, Nan, 1.0]", "[last, Null, Null, 1.0]", "[town, null, null, null]");
    }

    @Test
    void aQuestionMarksTheWordsThatTheOtherRowLacks() {
        PairQuestion.Line line =
                PairQuestion.Line.of("name", "Café du Vieux Port, 12", "CAFÉ 12", OptionalDouble.empty());
        assertThat(line.left())
                .containsExactly(
                        new PairQuestion.Piece("Café ", false),
                        new PairQuestion.Piece("du Vieux Port", true),
                        new PairQuestion.Piece(", 12", false));
        assertThat(line.right()).containsExactly(new PairQuestion.Piece("CAFÉ 12", false));
    }
}
