package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressDisplayTest {
    @ParameterizedTest
    @CsvSource({"10000, 25, 30 s left", "10000, 1, 17 min left", "10000, 0, ''", "10000, 100, ''", "200, 25, ''"})
    void theTimeLeftFollowsFromThePaceOnceThatIsKnown(long millis, long percent, String expected) {
        assertThat(ProgressDisplay.timeLeft(Duration.ofMillis(millis), percent, 100))
                .isEqualTo(expected);
    }
}
