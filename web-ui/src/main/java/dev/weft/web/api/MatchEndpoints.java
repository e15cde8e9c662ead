package dev.weft.web.api;

import static dev.weft.web.api.Endpoint.get;
import static dev.weft.web.api.Endpoint.post;
import static dev.weft.web.api.Kind.COUNT;
import static dev.weft.web.api.Kind.FLAG;
import static dev.weft.web.api.Kind.TEXT;
import static dev.weft.web.api.Kind.TEXTS;
import static dev.weft.web.api.Kind.WHOLE;

import dev.weft.mediator.AskOptions;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.MatchRequest;
import dev.weft.mediator.Matches;
import dev.weft.mediator.Result;
import dev.weft.mediator.UsualLimits;
import java.util.List;

/** Learned matches and their labels. */
final class MatchEndpoints {
    private static final Parameter NAME = TEXT.of("name", "The match.").required();
    private static final Parameter LEFT =
            TEXT.of("left", "The id of a row of the first table.").required();
    private static final Parameter RIGHT = TEXT.of("right", "The id of a row of the second table, or of the same one.")
            .required();
    private static final Parameter BY = TEXT.of("by", "Who answers. Each person has one vote on a pair.");

    private MatchEndpoints() {}

    static List<Endpoint> all() {
        return List.of(
                post("/match/create", "Find the duplicates in one table, or the links between two.")
                        .with(
                                NAME,
                                TEXTS.of("table", "One table or view, or two.").required(),
                                TEXT.of("cardinality", "Default: Weft works it out.")
                                        .oneOf(MatchRequest.CARDINALITIES),
                                TEXTS.of("compare", "Columns that correspond, each as LEFT=RIGHT."),
                                TEXTS.of("ignore", "Columns that say nothing of what a row stands for."),
                                TEXTS.of(
                                        "key",
                                        "The columns that give a row its id, as a,b. One entry, or one a table."),
                                WHOLE.of("budget", "The most pairs to ask about."),
                                WHOLE.of("seed", "For all that is drawn at random."),
                                FLAG.of("replace", "Change a match of this name. Its labels stay."))
                        .mayBeJob("/matches")
                        .notes(MatchEndpoints::create),
                get("/match/list", "List the matches.")
                        .rows(request -> matches(request).list()),
                get("/match/show", "List the pairs, after learning from new answers.")
                        .with(
                                NAME,
                                FLAG.of("columns", "Add the columns of both rows."),
                                FLAG.of("doubts", "List the pairs that are probably wrong, or wrongly missing."))
                        .rows(request -> request.flag("doubts")
                                ? matches(request).doubts(request.text("name"))
                                : matches(request).show(request.text("name"), request.flag("columns"))),
                get("/match/why", "Say why two rows match or do not, column by column.")
                        .with(NAME, LEFT, RIGHT)
                        .rows(request -> matches(request)
                                .why(request.text("name"), request.text("left"), request.text("right"))),
                get("/match/status", "Say what is compared, what was found, and how good that probably is.")
                        .with(NAME)
                        .rows(request -> matches(request).status(request.text("name"))),
                get("/match/labels", "List the answers, who gave them, and whether they apply.")
                        .with(NAME)
                        .rows(request -> matches(request).labels(request.text("name"))),
                get("/match/ask", "Make a worksheet of pairs to label.")
                        .with(
                                NAME,
                                COUNT.of("count", "How many questions.").usually(UsualLimits.PAIR_QUESTIONS),
                                BY,
                                FLAG.of("second_opinions", "Ask what others have answered, in place of new pairs."),
                                TEXTS.of("except", "The ids of questions to leave out, as those still out."))
                        .rows(MatchEndpoints::ask),
                Worksheets.taking(
                        post("/match/answer", "Save the answers of a worksheet of pairs, all or none.")
                                .with(NAME, BY),
                        (request, file) -> labeller(request).answerWorksheet(file)),
                post("/match/say", "Answer on one pair.")
                        .with(
                                NAME,
                                LEFT,
                                RIGHT,
                                TEXT.of("answer", "yes, no, or withdraw.").required(),
                                BY)
                        .notes(request -> labeller(request)
                                .say(request.text("left"), request.text("right"), request.text("answer"))));
    }

    private static Matches matches(Request request) {
        return request.weft().matches(request.progress(), request.cancellation());
    }

    private static Labeller labeller(Request request) {
        return matches(request).labeller(request.text("name"), request.anyText("by"));
    }

    private static Result create(Request request) {
        return matches(request)
                .create(new MatchRequest(
                        request.text("name"),
                        request.texts("table"),
                        request.anyText("cardinality"),
                        request.names("compare"),
                        request.names("ignore"),
                        request.texts("key"),
                        request.anyWhole("budget"),
                        request.anyWhole("seed"),
                        request.flag("replace")));
    }

    private static Result ask(Request request) {
        AskOptions options =
                new AskOptions(request.whole("count"), request.flag("second_opinions"), request.names("except"));
        return labeller(request).worksheet(options, List.of());
    }
}
