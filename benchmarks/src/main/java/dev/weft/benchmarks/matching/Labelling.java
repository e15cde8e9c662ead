package dev.weft.benchmarks.matching;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.benchmarks.Scratch;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.judge.Estimate;
import dev.weft.mediator.AskOptions;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.MatchRequest;
import dev.weft.mediator.Matches;
import dev.weft.mediator.PairBatch;
import dev.weft.mediator.PairQuestion;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A user who matches one set in a new workspace, and answers as the ground truth does. */
final class Labelling implements AutoCloseable {
    static final int BATCH = 20;

    private static final String NAME = "same";
    private static final Pattern ESTIMATE = Pattern.compile("([\\d.]+) \\(([\\d.]+) to ([\\d.]+)\\)");

    final List<Label> labels = new ArrayList<>();

    /** How long each batch of questions took, but the first, which measures the candidates. */
    final List<Double> seconds = new ArrayList<>();

    private final Scratch scratch = new Scratch();
    private final MatchingSet set;
    private final Weft weft;
    private final Matches matches;

    Labelling(Path folder, MatchingSet set, int seed) throws IOException {
        this.set = set;
        Path data = Files.createDirectory(scratch.folder().resolve("data"));
        List<String> tables = MatchingSet.tables(folder);
        for (String table : tables) {
            Files.copy(folder.resolve(table + ".csv"), data.resolve(table + ".csv"));
        }
        weft = Weft.open(scratch.folder());
        weft.add("data", data.toString(), new Cancellation()).close();
        matches = weft.matches(Progress.NONE, new Cancellation());
        matches.create(new MatchRequest(
                        NAME,
                        tables.stream().map(table -> "data." + table).toList(),
                        Optional.empty(),
                        List.of(),
                        List.of(),
                        List.of("id"),
                        Optional.empty(),
                        Optional.of(seed),
                        false))
                .close();
    }

    /** Answers until there are so many labels, whatever Weft advises, or until it has no more questions. */
    void labelUpTo(int count) {
        Labeller labeller = matches.labeller(NAME, Optional.empty());
        while (labels.size() < count) {
            long start = System.nanoTime();
            PairBatch batch = labeller.questions(AskOptions.of(Math.min(BATCH, count - labels.size())));
            if (!labels.isEmpty()) {
                seconds.add((System.nanoTime() - start) / 1e9);
            }
            if (batch.questions().isEmpty()) {
                return;
            }
            for (PairQuestion question : batch.questions()) {
                Label answer = set.answer(record(0, question.leftId()), record(1, question.rightId()));
                labeller.answer(question.id(), answer.same());
                labels.add(answer);
            }
        }
    }

    /** The pairs that the match shows now, and its estimates of precision and recall, if it gives any. */
    record Shown(PairList pairs, List<Estimate> estimates) {}

    Shown show() {
        var shown = matches.show(NAME, false);
        List<Estimate> estimates = ESTIMATE.matcher(String.join("\n", shown.notes()))
                .results()
                .map(found -> new Estimate(
                        Double.parseDouble(found.group(1)),
                        Double.parseDouble(found.group(2)),
                        Double.parseDouble(found.group(3))))
                .toList();
        return new Shown(
                PairList.of(shown.toList().stream()
                        .mapToLong(row -> PairList.pack(record(0, row.get(0)), record(1, row.get(1))))),
                estimates);
    }

    private int record(int side, @Nullable Object id) {
        return requireNonNull(
                set.numbers().get(Math.min(side, set.numbers().size() - 1)).get(String.valueOf(id)));
    }

    @Override
    public void close() throws IOException {
        weft.close();
        scratch.close();
    }
}
