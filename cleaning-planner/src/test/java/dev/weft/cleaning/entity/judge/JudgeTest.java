package dev.weft.cleaning.entity.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JudgeTest {
    private static final int PAIRS = 6000;
    private static final int TRUE = 1000;
    private static final int ANSWERS = 240;

    /** Pairs that share no record, whose scores are the truth plus noise. Answers are chosen as a job chooses them. */
    private static final class Simulation {
        final float[] scores = new float[PAIRS];
        final List<HeldOut> heldOut;
        final MatchOutcome outcome;

        Simulation(double noise, long seed) {
            Random random = new Random(seed);
            for (int at = 0; at < PAIRS; at++) {
                scores[at] = (float) (1 / (1 + Math.exp((at < TRUE ? -2 : 2) + noise * random.nextGaussian())));
            }
            ScoredPairs chances = scored(IntStream.range(0, PAIRS).toArray());
            IntStream checks = Arrays.stream(new SpotChecks(seed).next(chances, PairList.EMPTY, ANSWERS / 8));
            IntStream doubtful = IntStream.range(0, PAIRS)
                    .boxed()
                    .sorted(Comparator.comparing(at -> Math.abs(scores[at] - 0.5)))
                    .mapToInt(Integer::intValue);
            heldOut = IntStream.concat(checks, doubtful)
                    .distinct()
                    .limit(ANSWERS)
                    .mapToObj(at -> new HeldOut(new Label(at, PAIRS + at, at < TRUE), scores[at], scores[at] > 0.5))
                    .toList();
            List<Label> labels = heldOut.stream().map(HeldOut::label).toList();
            PairList asked = Label.pairs(labels);
            Corpus.Input side = new Corpus.Input(List.of(), Collections.nCopies(PAIRS, new String[0]));
            outcome = new MatchOutcome(
                    new Corpus(List.of(side, side)),
                    new MatchTerms(Optional.empty(), List.of(), 1000, seed),
                    labels,
                    chances,
                    Cardinality.ONE_TO_ONE,
                    scored(IntStream.range(0, PAIRS)
                            .filter(at -> asked.indexOf(at, PAIRS + at) >= 0 ? at < TRUE : scores[at] > 0.5)
                            .toArray()));
        }

        MatchVerdict verdict(List<Label> conflicts, double gain) {
            return Judge.verdict(outcome, heldOut, conflicts, gain, Optional.empty());
        }

        private ScoredPairs scored(int[] places) {
            float[] own = new float[places.length];
            IntStream.range(0, places.length).forEach(at -> own[at] = scores[places[at]]);
            return new ScoredPairs(
                    PairList.of(Arrays.stream(places).mapToLong(at -> PairList.pack(at, PAIRS + at))), own);
        }
    }

    @Test
    void intervalsHoldTheTruthForGoodModelsAndPoorOnes() {
        int held = 0;
        double width = 0;
        for (int seed = 0; seed < 20; seed++) {
            Simulation simulation = new Simulation(0.6 + seed * 0.05, seed);
            PairList found = simulation.outcome.result().pairs();
            double right = IntStream.range(0, found.size())
                    .filter(at -> found.left(at) < TRUE)
                    .count();
            EstimatedQuality quality =
                    simulation.verdict(List.of(), 0).quality().orElseThrow();
            held += holds(quality.precision(), right / found.size()) + holds(quality.recall(), right / TRUE);
            width += quality.precision().high() - quality.precision().low();
        }
        assertThat(held).isGreaterThanOrEqualTo(34);
        assertThat(width / 20).isLessThan(0.3);
    }

    @Test
    void suspectsAreWrongFarMoreOftenThanOtherPairs() {
        List<Suspect> open = new Simulation(1.3, 1)
                .verdict(List.of(), 0).suspects().stream()
                        .filter(suspect -> !suspect.answered())
                        .toList();

        assertThat(open)
                .hasSizeGreaterThan(20)
                .isSortedAccordingTo(Comparator.comparing(Suspect::doubt).reversed());
        assertThat(open.stream().filter(suspect -> suspect.matched() != (suspect.left() < TRUE)))
                .hasSizeGreaterThan(open.size() / 4);
    }

    @Test
    void putsContradictedAnswersFirstAndAdvisesByTheLatestGain() {
        Simulation simulation = new Simulation(1, 1);

        assertThat(simulation
                        .verdict(List.of(new Label(1, 2, false)), 0)
                        .suspects()
                        .get(0)
                        .why())
                .contains("answers of yes connect");
        assertThat(simulation.verdict(List.of(), 2).advice().kind()).isEqualTo(Advice.Kind.MORE_WILL_NOT_HELP);
        assertThat(simulation.verdict(List.of(), 30).advice().words()).contains("30 pairs");
    }

    private static int holds(Estimate estimate, double truth) {
        return estimate.low() <= truth && truth <= estimate.high() ? 1 : 0;
    }
}
