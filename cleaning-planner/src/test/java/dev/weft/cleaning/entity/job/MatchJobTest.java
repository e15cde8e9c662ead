package dev.weft.cleaning.entity.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Progress;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.judge.Advice;
import dev.weft.cleaning.entity.judge.MatchVerdict;
import dev.weft.cleaning.entity.judge.Suspect;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchJobTest {
    private static final Work QUIET = new Work(Progress.NONE, new Cancellation());
    private static final List<Label> LABELS = new ArrayList<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void label(@TempDir Path stages) {
        LABELS.addAll(People.answers(new MatchJob(People.CORPUS, MatchTerms.USUAL, stages, QUIET), 3));
    }

    @Test
    void goesOnFromEachFinishedStage() {
        List<Label> labels = LABELS.subList(0, 10);
        Path whole = folder.resolve("whole");
        List<Report> all = reports(whole, labels);
        List<String> expected = lines(job(whole).result(labels));
        assertThat(all.stream().map(Report::kept).distinct()).containsExactly(0, 1, 2, 3, 4, 5);

        for (int finished = 1; finished <= 5; finished++) {
            int stopAt = finished;
            Path stages = folder.resolve("stopped after " + finished);
            Progress kill = (stage, done, total) -> {
                if (files(stages).size() == stopAt) {
                    throw new IllegalStateException("killed");
                }
            };
            MatchJob killed = new MatchJob(People.CORPUS, MatchTerms.USUAL, stages, new Work(kill, new Cancellation()));
            assertThatThrownBy(() -> killed.result(labels)).hasMessageContaining("killed");

            assertThat(reports(stages, labels))
                    .isEqualTo(all.stream()
                            .filter(report -> report.kept() >= stopAt)
                            .toList());
            assertThat(lines(job(stages).result(labels))).isEqualTo(expected);
        }
    }

    @Test
    void onlyReadsAResultThatWasKept() throws IOException {
        job(folder).result(LABELS);
        for (Path file : files(folder)) {
            if (!file.getFileName().toString().matches("(result|added)-.*")) {
                Files.delete(file);
            }
        }

        assertThat(reports(folder, LABELS)).isEmpty();
    }

    @Test
    void saysTheSameWhateverTheFolderHolds() throws IOException {
        List<Object> fresh = everything(job(folder));
        assertThat(everything(job(folder))).isEqualTo(fresh);

        for (Path file : files(folder)) {
            byte[] bytes = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
        }
        assertThat(everything(job(folder))).isEqualTo(fresh);
    }

    @Test
    void neverShowsChangedRowsAnOldStage() {
        assertThat(job(folder).result(List.of()).pairs().indexOf(0, People.EACH))
                .isNotNegative();
        List<String[]> rows = new ArrayList<>(People.CORPUS.inputs().get(1).rows());
        Collections.swap(rows, 0, 1);
        Corpus changed = new Corpus(List.of(People.CORPUS.inputs().get(0), People.input(rows)));

        PairList pairs = new MatchJob(changed, MatchTerms.USUAL, folder, QUIET)
                .result(List.of())
                .pairs();

        assertThat(pairs.indexOf(0, People.EACH)).isNegative();
        assertThat(pairs.indexOf(0, People.EACH + 1)).isNotNegative();
    }

    @Test
    void takesAnAnswerOnAPairThatIsNoCandidate() {
        MatchJob job = job(folder);
        int stranger = IntStream.range(People.EACH + People.SHARED, 2 * People.EACH)
                .filter(right ->
                        job.evidence(List.of(), People.SHARED, right).chance().isEmpty())
                .findFirst()
                .orElseThrow();
        assertThat(job.evidence(List.of(), People.SHARED, stranger).why()).contains("not compared");
        List<Label> labels = List.of(new Label(People.SHARED, stranger, true));

        Evidence evidence = job.evidence(labels, stranger, People.SHARED);

        assertThat(evidence.matched()).isTrue();
        assertThat(evidence.why()).contains("answered yes");
        assertThat(evidence.columns()).hasSize(3);
        assertThat(job.standing(labels).pairs()).isEqualTo(People.SHARED + 1);
    }

    @Test
    void asksNothingTwiceAndKeepsToTheBudget() {
        MatchJob job = new MatchJob(People.CORPUS, new MatchTerms(Optional.empty(), List.of(), 50, 1), folder, QUIET);

        List<Label> labels = People.answers(job, 4);

        assertThat(labels).hasSize(50).doesNotHaveDuplicates();
        assertThat(job.standing(labels).verdict().advice().kind()).isEqualTo(Advice.Kind.BUDGET_SPENT);
    }

    @Test
    void saysWhenLabelsNoLongerHelp() {
        assertThat(job(folder).standing(List.of()).verdict().quality()).isEmpty();

        MatchVerdict verdict = job(folder).standing(LABELS).verdict();

        assertThat(verdict.advice().kind()).isEqualTo(Advice.Kind.MORE_WILL_NOT_HELP);
        assertThat(verdict.quality().orElseThrow().precision().low()).isBetween(0.7, 0.999);
        assertThat(verdict.suspects()).noneMatch(Suspect::answered);
    }

    @Test
    void doubtsAnAnswerThatAllElseSpeaksAgainst() {
        PairList asked = Label.pairs(LABELS);
        int left = IntStream.range(0, People.SHARED)
                .filter(it -> asked.indexOf(it, it + People.EACH) < 0)
                .findFirst()
                .orElseThrow();
        List<Label> labels = new ArrayList<>(LABELS);
        labels.add(new Label(left, left + People.EACH, false));

        Suspect first = job(folder).standing(labels).verdict().suspects().get(0);

        assertThat(first)
                .extracting(Suspect::left, Suspect::answered, Suspect::matched)
                .containsExactly(left, true, false);
    }

    @Test
    void saysWhyThereIsNoPair() {
        Corpus.Input none = People.input(List.of());
        Corpus.Input one = People.input(List.<String[]>of(new String[] {"ada", "elm", "york"}));
        Corpus.Input blank = People.input(List.of(new String[3], new String[3]));

        assertThat(whyEmpty(none)).contains("fewer than two rows");
        assertThat(whyEmpty(one)).contains("fewer than two rows");
        assertThat(whyEmpty(none, none)).contains("left input has no rows");
        assertThat(whyEmpty(one, none)).contains("right input has no rows");
        assertThat(whyEmpty(blank)).contains("nothing in common");
        assertThat(whyEmpty(one, blank)).contains("nothing in common");
    }

    @Test
    void refusesTooManyRowsOrColumnsAtOnce() {
        Corpus.Column column = new Corpus.Column("c", DataType.TEXT, Optional.empty());
        Corpus wide = new Corpus(
                List.of(new Corpus.Input(Collections.nCopies(MatchLimits.MOST_COLUMNS + 1, column), List.of())));
        Corpus tall =
                new Corpus(List.of(People.input(Collections.nCopies(MatchLimits.MOST_RECORDS + 1, new String[3]))));

        assertThatThrownBy(() -> new MatchJob(wide, MatchTerms.USUAL, folder, QUIET))
                .hasMessageContaining("201 columns");
        assertThatThrownBy(() -> new MatchJob(tall, MatchTerms.USUAL, folder, QUIET))
                .hasMessageContaining("10,000,001 rows");
        assertThatThrownBy(() -> MatchLimits.checkHeapForFeatures(People.CORPUS, 1L << 40, 50))
                .hasMessageContaining("-Xmx");
    }

    private String whyEmpty(Corpus.Input... inputs) {
        MatchJob job = new MatchJob(new Corpus(List.of(inputs)), MatchTerms.USUAL, folder, QUIET);
        MatchVerdict verdict = job.standing(List.of()).verdict();
        assertThat(job.questions(List.of(), 10, PairList.EMPTY)).isEmpty();
        assertThat(verdict.advice().kind()).isEqualTo(Advice.Kind.NOTHING_TO_ASK);
        return verdict.whyEmpty().orElseThrow();
    }

    /** A stage that reported progress while so many files were kept. */
    private record Report(String stage, int kept) {}

    private static List<Report> reports(Path stages, List<Label> labels) {
        Set<Report> heard = Collections.synchronizedSet(new LinkedHashSet<>());
        Progress progress = (stage, done, total) ->
                heard.add(new Report(stage, files(stages).size()));
        new MatchJob(People.CORPUS, MatchTerms.USUAL, stages, new Work(progress, new Cancellation())).result(labels);
        return List.copyOf(heard);
    }

    private static MatchJob job(Path stages) {
        return new MatchJob(People.CORPUS, MatchTerms.USUAL, stages, QUIET);
    }

    private static List<Object> everything(MatchJob job) {
        return List.of(lines(job.result(LABELS)), job.questions(LABELS, 20, PairList.EMPTY), job.standing(LABELS));
    }

    private static List<String> lines(ScoredPairs scored) {
        PairList pairs = scored.pairs();
        return IntStream.range(0, pairs.size())
                .mapToObj(at -> pairs.left(at) + " " + pairs.right(at) + " " + scored.score(at))
                .toList();
    }

    private static List<Path> files(Path stages) {
        return Stream.ofNullable(stages.toFile().listFiles())
                .flatMap(Stream::of)
                .map(File::toPath)
                .toList();
    }
}
