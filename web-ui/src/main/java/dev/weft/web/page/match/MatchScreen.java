package dev.weft.web.page.match;

import dev.weft.mediator.MatchFigures;
import dev.weft.mediator.PairQuestion;
import java.util.Optional;

/**
 * One question on a match, or the end of them, and where the match stood when Weft last learned.
 *
 * @param number of the question, from 1
 * @param turn is empty at the end
 * @param untilLearning how many questions are left before Weft learns again
 * @param advice whether to go on, or at the end why there is no question
 */
public record MatchScreen(
        MatchAddress address,
        String sitting,
        boolean isSecondOpinion,
        int number,
        boolean canGoBack,
        Optional<Turn> turn,
        int answers,
        int untilLearning,
        Optional<MatchFigures> figures,
        String advice) {
    private static final int LONGEST_ID = 24;

    /** A question with this person's answer. */
    public record Turn(PairQuestion question, Optional<Boolean> same) {}

    public String url(String path, int at) {
        return address.url(path, "sitting", sitting, "at", at);
    }

    /** A long id, such as a fingerprint, tells a reader nothing. */
    public static String heading(String side, String id) {
        return side + " row" + (id.length() > LONGEST_ID ? "" : " " + id);
    }
}
