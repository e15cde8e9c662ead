package dev.weft.cleaning.entity.judge;

import dev.weft.cleaning.entity.data.PairList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Turns the errors that are expected on both sides of a result into its precision and recall, with intervals. */
final class Estimator {
    /** Fewer labels than this tell nothing. */
    static final int FEWEST = 20;

    private static final int DRAWS = 2000;
    private static final double TAIL = 0.05;

    /** The standard deviation of the logarithm of the factor by which a curve, being only a curve, misses the count. */
    private static final double MISFIT = 0.4;

    /** Errors that no label points to, such as pairs that were no candidates, as a mean share of the result. */
    private static final double UNSEEN = 0.004;

    private Estimator() {}

    /** @param doubted the answers that may be wrong */
    static EstimatedQuality quality(
            MatchOutcome outcome, ErrorCurve inside, ErrorCurve outside, List<Suspect> doubted) {
        SplittableRandom random = new SplittableRandom(outcome.terms().seed());
        int size = outcome.result().pairs().size();
        double unseen = UNSEEN * size + pairsAtStake(outcome) / 2;
        double[] wrong = errors(inside, unseen, random);
        double[] missed = errors(outside, unseen, random);
        double[] precision = new double[DRAWS];
        double[] recall = new double[DRAWS];
        for (int draw = 0; draw < DRAWS; draw++) {
            double right = size - Math.min(inside.open(), wrong[draw]) - slips(doubted, true, random);
            precision[draw] = right / size;
            recall[draw] = right / Math.max(1, right + missed[draw] + slips(doubted, false, random));
        }
        return new EstimatedQuality(estimate(precision), estimate(recall));
    }

    private static long slips(List<Suspect> doubted, boolean matched, SplittableRandom random) {
        return doubted.stream()
                .filter(answer -> answer.matched() == matched && random.nextDouble() < answer.doubt())
                .count();
    }

    private static double[] errors(ErrorCurve curve, double unseen, SplittableRandom random) {
        return Arrays.stream(curve.draw(DRAWS, random))
                .map(expected -> {
                    double mean = expected * Math.exp(MISFIT * random.nextGaussian())
                            + unseen * Math.pow(random.nextGaussian(), 2);
                    return Math.max(0, Math.rint(mean + Math.sqrt(mean) * random.nextGaussian()));
                })
                .toArray();
    }

    /** Errors come a cluster at a time. This is about the number of pairs in the cluster of a pair drawn at random. */
    private static double pairsAtStake(MatchOutcome outcome) {
        PairList pairs = outcome.result().pairs();
        int[] partners = new int[outcome.corpus().size()];
        for (int at = 0; at < pairs.size(); at++) {
            partners[pairs.left(at)]++;
            partners[pairs.right(at)]++;
        }
        double mean = IntStream.range(0, pairs.size())
                .mapToDouble(at -> (double) partners[pairs.left(at)] * partners[pairs.right(at)])
                .average()
                .orElse(0);
        return outcome.corpus().links() ? mean : mean / 2;
    }

    private static Estimate estimate(double[] draws) {
        Arrays.sort(draws);
        return new Estimate(
                draws[DRAWS / 2],
                Math.floor(100 * draws[(int) (TAIL * DRAWS)]) / 100,
                Math.ceil(100 * draws[(int) ((1 - TAIL) * DRAWS)]) / 100);
    }
}
