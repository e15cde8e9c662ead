package dev.weft.web.page.match;

import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.MatchRequest;
import dev.weft.mediator.Matches;
import dev.weft.mediator.PairPage;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Call;
import dev.weft.web.call.Listing;
import dev.weft.web.page.JobPages;
import dev.weft.web.page.Routes;
import dev.weft.web.page.Urls;
import dev.weft.web.page.View;
import dev.weft.web.page.curation.Paging;
import dev.weft.web.page.curation.Sittings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The list of matches, the form for a new one, and what each has found. */
public final class MatchPages {
    private static final int PAIRS_A_PAGE = 20;
    private static final int ANSWERS_A_PAGE = 100;

    /** A part of a match's page. One written by hand has only the first. */
    public enum Tab {
        PAIRS("Pairs found"),
        DOUBTS("Doubtful"),
        ANSWERS("Answers"),
        METHOD("How it compares");

        private final String title;

        Tab(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** All matches, and the table that the form starts with. */
    public record Index(List<Listing.Row> matches, String table, boolean mayWrite) {}

    /** A match's page, before its tab has loaded. */
    public record Overview(MatchAddress address, boolean isLearned, String sql, Tab tab, int page, boolean mayWrite) {}

    /** A page of pairs. */
    public record Pairs(MatchAddress address, Tab tab, PairPage found, Paging paging, boolean mayWrite) {
        public Labelling.Vote vote(PairPage.Judgement pair) {
            return new Labelling.Vote(
                    address,
                    pair.question(),
                    pair.opinions().stream()
                            .filter(opinion -> opinion.by().equalsIgnoreCase(address.by()))
                            .map(PairPage.Opinion::same)
                            .findAny());
        }
    }

    /** A page of answers, of so many in all. */
    public record Answers(MatchAddress address, List<Listing.Row> rows, int total, Paging paging) {}

    private MatchPages() {}

    public static void route(Routes routes, Sittings sittings) {
        Labelling labelling = new Labelling(sittings);
        routes.get("/matches", MatchPages::index);
        routes.post("/matches/create", MatchPages::create);
        routes.get("/match", call -> labelling.page(call).orElseGet(() -> overview(call)));
        routes.get("/match/tab", MatchPages::tab);
        routes.post("/match/prepare", MatchPages::prepare);
        routes.post("/match/start", labelling::start);
        routes.post("/match/answer", labelling::answer);
        routes.post("/match/say", Labelling::say);
    }

    private static View index(Call call) {
        Index index =
                new Index(all(call), call.one("table").orElse(""), call.caller().mayWrite());
        return new View.Page("Matches", "/matches", "match/index.jte", index);
    }

    private static List<Listing.Row> all(Call call) {
        return Listing.whole(matches(call).list()).rows();
    }

    static Matches matches(Call call) {
        return call.weft().matches(Progress.NONE, call.cancellation());
    }

    private static View create(Call call) {
        MatchRequest request = new MatchRequest(
                call.required("name").strip(),
                call.all("table").stream().map(String::strip).toList(),
                call.one("cardinality"),
                call.lines("compare"),
                call.lines("ignore"),
                List.of(),
                call.whole("budget"),
                Optional.empty(),
                false);
        if (find(call, request.name()).isPresent()) {
            throw new WeftException(
                    ErrorCode.ALREADY_EXISTS, "The match " + request.name() + " already exists. Choose another name.");
        }
        Weft weft = call.weft();
        return JobPages.start(
                call, "Create the match " + request.name(), Urls.match(request.name()), (progress, cancellation) -> {
                    weft.matches(progress, cancellation).create(request).close();
                    return Result.done(List.of("Created the match " + request.name() + "."));
                });
    }

    private static Optional<Listing.Row> find(Call call, String name) {
        return all(call).stream()
                .filter(match -> match.text("name").equalsIgnoreCase(name))
                .findAny();
    }

    private static View overview(Call call) {
        MatchAddress address = MatchAddress.of(call);
        Listing.Row match = find(call, address.name())
                .orElseThrow(() -> new WeftException(
                        ErrorCode.UNKNOWN_TABLE,
                        "There is no match " + address.name() + ". The page Matches lists those that there are."));
        boolean isLearned = match.text("kind").equals("learned");
        return new View.Page(
                address.name(),
                "/matches",
                "match/overview.jte",
                new Overview(
                        address,
                        isLearned,
                        match.text("sql"),
                        isLearned ? chosenTab(call) : Tab.PAIRS,
                        call.whole("page").orElse(1),
                        call.caller().mayWrite()));
    }

    private static Tab chosenTab(Call call) {
        return Stream.of(Tab.values())
                .filter(tab -> call.all("tab").contains(tab.toString()))
                .findFirst()
                .orElse(Tab.PAIRS);
    }

    private static View tab(Call call) {
        MatchAddress address = MatchAddress.of(call);
        Tab tab = chosenTab(call);
        return switch (tab) {
            case PAIRS, DOUBTS -> pairs(call, address, tab);
            case ANSWERS -> answers(call, address);
            case METHOD ->
                new View.Part("match/method.jte", Listing.of(matches(call).status(address.name())));
        };
    }

    private static View pairs(Call call, MatchAddress address, Tab tab) {
        Paging paging = Paging.of(call, PAIRS_A_PAGE);
        PairPage found = tab == Tab.DOUBTS
                ? matches(call).doubtfulPairs(address.name(), paging.skipped(), paging.size())
                : matches(call).pairs(address.name(), paging.skipped(), paging.size());
        return new View.Part(
                "match/pairs.jte",
                new Pairs(address, tab, found, paging, call.caller().mayWrite()));
    }

    private static View answers(Call call, MatchAddress address) {
        Paging paging = Paging.of(call, ANSWERS_A_PAGE);
        List<Listing.Row> all =
                Listing.whole(matches(call).labels(address.name())).rows();
        List<Listing.Row> shown =
                all.stream().skip(paging.skipped()).limit(paging.size()).toList();
        return new View.Part("match/answers.jte", new Answers(address, shown, all.size(), paging));
    }

    /** Works out the stages of a learned match, which stay on disk for the requests that follow. */
    private static View prepare(Call call) {
        MatchAddress address = MatchAddress.of(call);
        Weft weft = call.weft();
        return JobPages.start(
                call,
                "Work out the match " + address.name(),
                address.url("/match", "tab", chosenTab(call)),
                (progress, cancellation) -> {
                    weft.matches(progress, cancellation).status(address.name()).close();
                    return Result.done(List.of());
                });
    }
}
