package dev.weft.mediator.worksheet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.constraints.WithNull;
import org.junit.jupiter.api.Test;

class QuestionIdTest {
    private static final QuestionId ID = new QuestionId("c", Arrays.asList("ü", null, "", "=1"));

    @Property(seed = "1", tries = 200)
    void anyTextsReadBack(@ForAll @Size(max = 5) List<@WithNull(0.2) @StringLength(max = 12) String> parts) {
        QuestionId id = new QuestionId("c", parts);
        assertThat(id.written()).matches("wq[a-z2-7]+");
        assertThat(QuestionId.read(id.written().toUpperCase(Locale.ROOT))).contains(id);
    }

    @Test
    void itsLayoutStays() {
        assertThat(ID.written()).isEqualTo("wqrhaghm3d77b3z776746td7y");
    }

    @Test
    void anyChangedOrLostCharacterIsNoticed() {
        String word = ID.written();
        for (int at = 0; at < word.length(); at++) {
            assertThat(QuestionId.read(word.substring(0, at))).isEmpty();
            assertThat(QuestionId.read(word.substring(0, at) + word.substring(at + 1)))
                    .isEmpty();
            for (char other : "abcdefghijklmnopqrstuvwxyz0123456789=".toCharArray()) {
                String changed = word.substring(0, at) + other + word.substring(at + 1);
                assertThat(QuestionId.read(changed).isPresent()).as(changed).isEqualTo(changed.equals(word));
            }
        }
    }
}
