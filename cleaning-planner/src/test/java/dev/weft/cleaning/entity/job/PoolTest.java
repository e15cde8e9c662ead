package dev.weft.cleaning.entity.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.judge.SpotChecks;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolTest {
    @Test
    void aSmallPoolOfManyCandidatesKeepsRareMatchesAndTheSpotChecks() {
        int all = 100_000;
        float[] chances = new float[all];
        Arrays.fill(chances, 0, 100, 0.9f);
        Arrays.fill(chances, 100, 200, 0.2f);
        ScoredPairs guess = new ScoredPairs(
                PairList.of(IntStream.range(0, all).mapToLong(at -> PairList.pack(at, all + at))), chances);
        SpotChecks checks = new SpotChecks(1);

        int[] pool = Pool.draw(guess, 2000, checks);

        assertThat(pool).hasSizeBetween(1800, 2200).contains(checks.next(guess, PairList.EMPTY, 20));
        assertThat(Arrays.stream(pool).filter(at -> at < 100)).hasSizeGreaterThan(80);
    }
}
