package dev.weft.benchmarks.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.linkage.link.model.Feature;
import dev.weft.linkage.link.model.Features;
import dev.weft.linkage.link.model.LinkModel;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LearnerTest {
    @ParameterizedTest
    @EnumSource
    void learnsWhichFeatureTells(Learner learner) {
        Random random = new Random(3);
        List<Labelled> examples = random.doubles(400)
                .mapToObj(name -> new Labelled(features(name, random.nextDouble()), name > 0.5))
                .toList();
        LinkModel model = learner.train(examples);
        assertThat(model.score(features(0.9, 0.3))).isGreaterThan(0.5);
        assertThat(model.score(features(0.1, 0.3))).isLessThan(0.5);
    }

    private static Features features(double name, double coverage) {
        return new Features(Map.of(Feature.NAME, name, Feature.COVERAGE, coverage));
    }
}
