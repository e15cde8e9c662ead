package dev.weft.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.web.page.Directions.Command;
import dev.weft.web.page.Directions.Link;
import dev.weft.web.page.Directions.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            weft profile              | Profile on the Sources page          | /sources
            weft profile crm          | Profile on the Sources page          | /sources
            weft links crm.a&b        | the Graph page                       | /graph?table=crm.a%26b
            weft links TABLE          | the Graph page                       | /graph
            weft match status same    | the match's page                     | /match?name=same
            weft review v --budget 30 | the Review page                      | /review?query=v
            weft redo 12              | redo of step 12 on the History page  | /history
            """)
    void aCommandBecomesALinkToThePageThatDoesIt(String command, String text, String url) {
        assertThat(Directions.in("Use `" + command + "` first."))
                .containsExactly(new Words("Use "), new Link(text, url), new Words(" first."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"weft add", "weft links add", "weft profile --quick", "weft serve --root", "weft restore"})
    void whatNoPageDoesStaysACommand(String command) {
        assertThat(Directions.in("Run `" + command + "`.")).contains(new Command(command));
    }

    @Test
    void aLinkThatOpensASentenceHasACapital() {
        assertThat(Directions.in("There is no such view. `weft view list` lists them."))
                .contains(new Link("The Views page", "/views"));
    }

    @Test
    void otherBackticksAreLeftAlone() {
        assertThat(Directions.in("The value is `a`.")).containsExactly(new Words("The value is `a`."));
    }

    @Test
    void aQuotedValueStaysTextThoughItLooksLikeACommand() {
        String value = "The row's value is 'it's `weft undo 5`'. Run ";
        assertThat(Directions.in(value + "`weft restore`"))
                .containsExactly(new Words(value), new Command("weft restore"), new Words(""));
    }
}
