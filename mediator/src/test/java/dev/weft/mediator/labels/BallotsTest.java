package dev.weft.mediator.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.answer.Witness;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.match.Identified;
import dev.weft.mediator.history.PairAnswer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Rows are written as their id and their values, with commas between them. */
class BallotsTest {
    private static final TableName TABLE = new TableName("s", "", "t");
    private static final RowKey DISCOVERED = new RowKey(RowKey.Origin.DISCOVERED, List.of("id"));
    private static final RowKey DECLARED = new RowKey(RowKey.Origin.DECLARED, List.of("id"));

    private final List<SavedAnswer> corrections = new ArrayList<>();

    private MatchRows rows(RowKey key, String... lines) {
        List<String[]> cells = Stream.of(lines).map(line -> line.split(",", -1)).toList();
        List<Corpus.Column> columns = IntStream.range(1, cells.get(0).length)
                .mapToObj(column -> new Corpus.Column("c" + column, DataType.TEXT, Optional.empty()))
                .toList();
        List<@Nullable String[]> values = new ArrayList<>();
        cells.forEach(row -> values.add(
                Stream.of(row).skip(1).map(cell -> cell.isEmpty() ? null : cell).toArray(String[]::new)));
        return new MatchRows(
                List.of(new LabelledInput(Optional.of(TABLE), "s.t", key)),
                new Identified(
                        new Corpus(List.of(new Corpus.Input(columns, values))),
                        cells.stream().map(row -> row[0]).toList(),
                        LongStream.range(0, lines.length).boxed().toList()),
                corrections);
    }

    private static PairAnswer onFirstTwo(MatchRows rows, String by, @Nullable Boolean same) {
        return new Vote(new Pair(0, 1), by, same).saved(rows);
    }

    /** The ids on which an answer lands now. */
    private static String landing(PairAnswer answer, MatchRows now) {
        Ballots ballots = new Ballots(List.of(answer), now);
        assertThat(ballots.labels().size() + ballots.heldBack().size()).isOne();
        return ballots.labels().stream()
                .map(label -> now.id(label.left()) + " " + now.id(label.right()))
                .findFirst()
                .orElse("held back");
    }

    @Test
    void eachPersonsLatestAnswerCountsOnceAndATieDecidesNothing() {
        MatchRows rows = rows(DISCOVERED, "1,a", "2,b");
        List<PairAnswer> answers = new ArrayList<>(List.of(
                onFirstTwo(rows, "ann", false),
                onFirstTwo(rows, "ann", true),
                onFirstTwo(rows, "ANN", true),
                onFirstTwo(rows, "bo", false)));
        assertThat(new Ballots(answers, rows).labels()).isEmpty();
        assertThat(new Ballots(answers, rows).ties()).hasSize(1);
        answers.add(onFirstTwo(rows, "cy", false));
        assertThat(new Ballots(answers, rows).labels()).containsExactly(new Label(0, 1, false));
        answers.addAll(List.of(onFirstTwo(rows, "cy", null), onFirstTwo(rows, "bo", null)));
        assertThat(new Ballots(answers, rows).labels()).containsExactly(new Label(0, 1, true));
        answers.add(onFirstTwo(rows, "ann", null));
        assertThat(new Ballots(answers, rows).all()).isEmpty();
    }

    @Test
    void aDeclaredKeyIsEnoughAndIsNeverLeft() {
        PairAnswer answer = onFirstTwo(rows(DECLARED, "1,a,x", "2,b,y"), "ann", true);
        assertThat(landing(answer, rows(DECLARED, "1,c,z", "2,d,w"))).isEqualTo("1 2");
        assertThat(landing(answer, rows(DECLARED, "3,a,x", "2,b,y"))).isEqualTo("held back");
    }

    @Test
    void anotherKeyIsCrossedByTheValues() {
        PairAnswer answer = onFirstTwo(rows(DISCOVERED, "1,a,x", "2,b,y"), "ann", true);
        assertThat(landing(answer, rows(DECLARED, "1,c,z", "2,a,x", "3,b,y"))).isEqualTo("2 3");
    }

    @Test
    void aSmallEditAtTheSourceKeepsTheLabel() {
        PairAnswer answer = onFirstTwo(rows(DISCOVERED, "1,ann,ulm,5,x", "2,bo,ulm,6,x"), "ann", true);
        assertThat(landing(answer, rows(DISCOVERED, "1,anne,ulm,5,x", "2,bo,ulm,6,x")))
                .isEqualTo("1 2");
        assertThat(landing(answer, rows(DISCOVERED, "7,anne,ulm,5,x", "1,bo,ulm,6,x")))
                .isEqualTo("7 1");
        assertThat(landing(answer, rows(DISCOVERED, "1,cy,ulm,7,x", "2,bo,ulm,6,x")))
                .isEqualTo("held back");
    }

    @Test
    void emptyCellsAreNoSignThatARowIsTheSame() {
        PairAnswer answer = onFirstTwo(rows(DISCOVERED, "1,ann,ulm,5,,,,,,,", "2,bo,rom,6,,,,,,,"), "ann", true);
        assertThat(landing(answer, rows(DISCOVERED, "1,cy,aue,5,,,,,,,", "2,bo,rom,6,,,,,,,")))
                .isEqualTo("held back");
    }

    @Test
    void correctionsOfTheOnlyCellKeepTheLabelOneAfterAnother() {
        correct("Jon", "John");
        PairAnswer answer = onFirstTwo(rows(DISCOVERED, "1,John", "2,Jo"), "ann", true);
        assertThat(landing(answer, rows(DISCOVERED, "1,Johann", "2,Jo"))).isEqualTo("held back");
        correct("Jon", "Johann");
        assertThat(landing(answer, rows(DISCOVERED, "1,Johann", "2,Jo", "3,John")))
                .isEqualTo("1 2");
        assertThat(landing(answer, rows(DISCOVERED, "1,Johann", "2,Jo"))).isEqualTo("1 2");
    }

    @Test
    void aCorrectionLeadsToItsOwnRowAndNeverToADuplicate() {
        PairAnswer answer = onFirstTwo(rows(DISCOVERED, "9,Jon", "2,Jo", "3,John"), "ann", true);
        correct("Jon", "John");
        assertThat(landing(answer, rows(DISCOVERED, "1,John", "2,Jo", "3,John")))
                .isEqualTo("1 2");
        assertThat(landing(answer, rows(DISCOVERED, "2,Jo", "3,John"))).isEqualTo("held back");

        PairAnswer besideIt = onFirstTwo(rows(DISCOVERED, "9,Jon", "2,Jo", "1,John"), "ann", true);
        assertThat(landing(besideIt, rows(DISCOVERED, "2,Jo", "1,John"))).isEqualTo("held back");
    }

    @Test
    void marksOfValuesAsTheyWereSpeltStillFindTheirRows() {
        List<PairAnswer.Row> seen = Stream.of("1.50", "true")
                .map(text -> new SeenMarks.Cell(SeenMarks.ofExactColumn("c1"), SeenMarks.ofText(text), true))
                .map(cell ->
                        new PairAnswer.Row("s.t", "discovered(id)", "0", new SeenMarks(true, List.of(cell)).written()))
                .toList();
        PairAnswer old = new PairAnswer("ann", true, seen.get(0), seen.get(1));
        assertThat(landing(old, rows(DISCOVERED, "1,x", "2,1.50", "3,true"))).isEqualTo("2 3");
    }

    @Test
    void aDeclaredKeyThatHasPassedToAnotherRowIsNotTrusted() {
        PairAnswer answer = onFirstTwo(rows(DECLARED, "1,a", "2,b", "3,c"), "ann", true);
        assertThat(landing(answer, rows(DECLARED, "1,a", "2,c", "3,b"))).isEqualTo("held back");
    }

    private void correct(String was, String value) {
        corrections.add(new SavedAnswer(TABLE, DISCOVERED, Witness.NONE, new CellAnswer("1", "c1", was, value)));
    }

    @Test
    void afterRowsAreDeletedAndRenumberedALabelIsOnItsOwnValuesOrHeldBack() {
        Random random = new Random(8);
        int followed = 0;
        for (int round = 0; round < 500; round++) {
            List<String> values = new ArrayList<>();
            int width = 1 + random.nextInt(6);
            while (values.size() < 12) {
                String[] row = values.isEmpty() || random.nextBoolean()
                        ? random.ints(width, 0, 20).mapToObj(Integer::toString).toArray(String[]::new)
                        : values.get(random.nextInt(values.size())).split(",", -1);
                row[random.nextInt(width)] = Integer.toString(random.nextInt(4));
                values.add(String.join(",", row));
            }
            List<String> labelled = List.copyOf(values.subList(0, 2));
            boolean areAlone = labelled.stream().allMatch(row -> Collections.frequency(values, row) == 1);
            PairAnswer answer = onFirstTwo(numbered(values), "ann", true);
            Collections.shuffle(values, random);
            List<String> kept = values.subList(0, 9);
            List<Label> labels = new Ballots(List.of(answer), numbered(kept)).labels();
            labels.forEach(label -> assertThat(Arrays.asList(kept.get(label.left()), kept.get(label.right())))
                    .containsExactlyInAnyOrderElementsOf(labelled));
            if (areAlone && kept.containsAll(labelled)) {
                assertThat(labels).hasSize(1);
                followed++;
            }
        }
        assertThat(followed).isGreaterThan(100);
    }

    private MatchRows numbered(List<String> values) {
        return rows(
                DISCOVERED,
                IntStream.range(0, values.size())
                        .mapToObj(row -> row + "," + values.get(row))
                        .toArray(String[]::new));
    }

    @Test
    void anIdThatASpreadsheetRewroteIsTakenOnlyIfOneRowCanBeMeant() {
        TypedIds ids = new TypedIds(
                rows(DISCOVERED, "007,a", "7,b", "008,c", "1234567890123450,d", "1234567890123456,e", "=x,f"));
        assertThat(ids.inCells("007", "8")).isEqualTo(new Pair(0, 2));
        assertThat(ids.inCells("'=x", " 1234567890123456")).isEqualTo(new Pair(4, 5));
        for (String unclear : List.of("7", "7.0", "1234567890123450")) {
            assertThatThrownBy(() -> ids.inCells(unclear, "008")).hasMessageContaining("A spreadsheet may have made");
        }
        assertThatThrownBy(() -> ids.inCells("9", "008")).hasMessageContaining("no row with the id '9'");
    }
}
