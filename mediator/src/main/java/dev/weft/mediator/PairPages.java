package dev.weft.mediator;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.job.Evidence;
import dev.weft.cleaning.entity.job.Standing;
import dev.weft.cleaning.entity.judge.Suspect;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.labels.Pair;
import dev.weft.mediator.matching.OpenMatch;
import dev.weft.mediator.output.Answer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Cuts one stretch out of a match's pairs, and finds the evidence for those alone. */
record PairPages(int skipped, int most) {
    /** The total, both ids and the score stand before the rows' columns. */
    private static final int LEADING = 4;

    PairPage found(OpenMatch match) {
        ScoredPairs all = match.learned().job().result(match.ballots().labels());
        List<PairPage.Entry> pairs = IntStream.range(0, all.pairs().size())
                .boxed()
                .sorted(Comparator.comparingDouble(at -> -all.score(at)))
                .skip(skipped)
                .limit(most)
                .map(at -> entry(
                        match,
                        match.rows().pair(all.pairs().left(at), all.pairs().right(at)),
                        Evidence::why))
                .toList();
        return new PairPage(pairs, all.pairs().size(), Optional.of(MatchFigures.of(match, match.standing())));
    }

    PairPage doubtful(OpenMatch match) {
        Standing standing = match.standing();
        List<Suspect> all = standing.verdict().suspects();
        List<PairPage.Entry> pairs = all.stream()
                .skip(skipped)
                .limit(most)
                .map(suspect -> entry(match, match.rows().pair(suspect.left(), suspect.right()), any -> suspect.why()))
                .toList();
        return new PairPage(pairs, all.size(), Optional.of(MatchFigures.of(match, standing)));
    }

    private static PairPage.Entry entry(OpenMatch match, Pair pair, Function<Evidence, String> why) {
        PairQuestion question = PairQuestion.of(match, pair);
        Evidence evidence = match.evidence(pair);
        List<PairPage.Opinion> opinions = match.ballots().on(pair).votes().stream()
                .map(vote -> new PairPage.Opinion(vote.by(), Boolean.TRUE.equals(vote.same())))
                .toList();
        return new PairPage.Entry(
                question.leftId(),
                question.rightId(),
                question.lines(),
                evidence.chance(),
                Optional.of(new PairPage.Judgement(question.id(), evidence.matched(), why.apply(evidence), opinions)));
    }

    PairPage written(String name, Function<String, Answer> sql) {
        List<PairPage.Entry> pairs = new ArrayList<>();
        long total = 0;
        try (Answer answer = sql.apply("SELECT count(*) OVER () AS total, p.* FROM " + SqlNames.identifier(name)
                + ".pairs p ORDER BY score DESC, left_id, right_id LIMIT " + most + " OFFSET " + skipped)) {
            Rows rows = answer.rows();
            List<String> columns = rows.fields().stream().map(Field::name).toList();
            while (rows.next()) {
                total = Long.parseLong(text(rows, 0));
                pairs.add(new PairPage.Entry(
                        text(rows, 1),
                        text(rows, 2),
                        lines(rows, columns),
                        OptionalDouble.of(Double.parseDouble(text(rows, 3))),
                        Optional.empty()));
            }
        }
        return new PairPage(pairs, total, Optional.empty());
    }

    /** Columns of one name share a line. */
    private static List<PairQuestion.Line> lines(Rows row, List<String> columns) {
        return columns.stream()
                .skip(LEADING)
                .map(column -> column.substring(column.indexOf('_') + 1))
                .distinct()
                .map(name -> PairQuestion.Line.of(
                        name,
                        text(row, columns.indexOf("left_" + name)),
                        text(row, columns.indexOf("right_" + name)),
                        OptionalDouble.empty()))
                .toList();
    }

    private static String text(Rows row, int column) {
        Object value = column < 0 ? null : row.get(column);
        return value == null ? "" : Format.text(value);
    }
}
