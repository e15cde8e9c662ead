package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The few candidates that are weighed for a batch of questions, taken in one pass over them all. */
final class Pool {
    private final int size;
    private final PriorityQueue<Entry> best = new PriorityQueue<>(Comparator.comparingDouble(Entry::key));

    private record Entry(int pair, double key) {}

    private Pool(int size) {
        this.size = size;
    }

    /** From 0 for a sure pair to 1 for an even chance. */
    static double doubt(float chance) {
        return 2 * Math.min(chance, 1 - chance);
    }

    /**
     * The places of the pairs most in doubt, and after them some that are drawn at random from either side: a model can
     * be sure and wrong.
     */
    static int[] draw(ScoredPairs chances, PairList passed, int size, SplittableRandom random) {
        Pool doubted = new Pool(size);
        int others = (int) Math.max(1, size * Knobs.get("ex", 1));
        Pool likely = new Pool(others);
        Pool unlikely = new Pool(others);
        PairList pairs = chances.pairs();
        for (int pair = 0; pair < pairs.size(); pair++) {
            double doubt = doubt(chances.score(pair));
            double luck = random.nextDouble();
            // Luck breaks ties, so that the first records do not get all the questions.
            double rank = doubt * (1 + luck / 100) + luck * Float.MIN_NORMAL;
            double lot = (doubt + Float.MIN_NORMAL) / luck;
            Pool side = chances.score(pair) > 0.5 ? likely : unlikely;
            if ((doubted.takes(rank) || side.takes(lot)) && passed.indexOf(pairs.left(pair), pairs.right(pair)) < 0) {
                doubted.offer(pair, rank);
                side.offer(pair, lot);
            }
        }
        return Stream.of(doubted, likely, unlikely)
                .flatMap(pool -> pool.best.stream().sorted(Comparator.comparingDouble(entry -> -entry.key())))
                .mapToInt(Entry::pair)
                .distinct()
                .toArray();
    }

    private boolean takes(double key) {
        return best.size() < size || key > best.element().key();
    }

    private void offer(int pair, double key) {
        if (takes(key)) {
            best.add(new Entry(pair, key));
            if (best.size() > size) {
                best.remove();
            }
        }
    }
}
