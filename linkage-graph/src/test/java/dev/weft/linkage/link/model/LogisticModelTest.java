package dev.weft.linkage.link.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LogisticModelTest {
    @Test
    void eachLineIsAWeightTimesItsFeatures() {
        LogisticModel model = LogisticModel.parse("# remark\n -1.000\n +4.000 name coverage\n");
        assertThat(model.score(new Features(Map.of(Feature.NAME, 0.5, Feature.COVERAGE, 0.5))))
                .isEqualTo(0.5);
        assertThat(model.score(new Features(Map.of(Feature.NAME, 1.0)))).isCloseTo(0.269, within(0.001));
    }

    @Test
    void theShippedModelReadsAsItWasWritten() {
        LogisticModel model = LogisticModel.shipped();
        assertThat(model.terms()).isNotEmpty();
        assertThat(LogisticModel.parse(model.toText())).isEqualTo(model);
    }
}
