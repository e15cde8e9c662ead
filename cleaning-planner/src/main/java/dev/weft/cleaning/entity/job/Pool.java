package dev.weft.cleaning.entity.job;

import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.forest.Forest;
import dev.weft.cleaning.entity.forest.Questions;
import dev.weft.cleaning.entity.judge.SpotChecks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The candidates from which one batch of questions is chosen. Where there are very many, it is a sample that favours
 * the likelier ones, so that a batch takes about as long at any size.
 */
final class Pool {
    private static final int SIZE = 200_000;

    /** Keeps the candidates that the guess rules out within reach. */
    private static final double LEAST_WEIGHT = 0.02;

    private final int answers;
    private final SpotChecks checks;
    private final FeatureTable table;
    private final ScoredPairs chances;

    Pool(Model model) {
        Candidates all = model.candidates;
        answers = model.labels.size();
        checks = new SpotChecks(model.ground.terms.seed());
        Forest forest = model.forest();
        int[] places = draw(all.guess().chances(), SIZE, checks);
        float[] scores = new float[places.length];
        model.ground.work.inParallel(
                "Choosing questions", places.length, () -> at -> scores[at] = forest.chance(places[at]));
        chances = new ScoredPairs(all.guess().chances().pairs().at(Arrays.stream(places)), scores);
        table = places.length == all.table().size() ? all.table() : rows(all.table(), places);
    }

    /** The learner's own questions, with spot checks among them. */
    List<PairToAsk> questions(PairList passed, int count) {
        int due = (int) IntStream.range(answers, answers + count)
                .filter(SpotChecks::isDue)
                .count();
        int[] drawn = checks.next(chances, passed, due);
        PairList taken = passed.union(chances.pairs().at(Arrays.stream(drawn)));
        List<PairToAsk> questions = new ArrayList<>();
        for (int at : Questions.next(table, chances, taken, count - drawn.length, checks.seed())) {
            questions.add(question(at));
        }
        for (int place = 0, nth = 0; nth < drawn.length; place++) {
            if (SpotChecks.isDue(answers + place)) {
                questions.add(Math.min(place, questions.size()), question(drawn[nth++]));
            }
        }
        return questions;
    }

    private PairToAsk question(int at) {
        return new PairToAsk(chances.pairs().left(at), chances.pairs().right(at));
    }

    /** Places in ascending order, about {@code size} at most. They go by lot, so that the spot checks are among them. */
    static int[] draw(ScoredPairs guess, int size, SpotChecks checks) {
        PairList pairs = guess.pairs();
        int all = pairs.size();
        double total =
                IntStream.range(0, all).mapToDouble(at -> weight(guess, at)).sum();
        return IntStream.range(0, all)
                .filter(at ->
                        all <= size || checks.lot(pairs.left(at), pairs.right(at)) * total < size * weight(guess, at))
                .toArray();
    }

    private static double weight(ScoredPairs guess, int at) {
        return LEAST_WEIGHT + Math.sqrt(guess.score(at));
    }

    private static FeatureTable rows(FeatureTable table, int[] places) {
        return FeatureTable.of(IntStream.range(0, table.width())
                .mapToObj(feature -> {
                    byte[] codes = new byte[places.length];
                    for (int at = 0; at < places.length; at++) {
                        codes[at] = (byte) table.code(feature, places[at]);
                    }
                    return codes;
                })
                .toList());
    }
}
