package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.decision.LinkDecision;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.discovery.LinkReview;
import dev.weft.mediator.history.History;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.replay.Actions;
import dev.weft.mediator.replay.Rehearsal;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.workflow.script.CommandCall;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Verb;
import dev.weft.mediator.workspace.Engines;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** Turns a line of a script into the call that it stands for. What is wrong with its options fails before that is made. */
final class LineActions implements Actions {

    private final Weft weft;
    private final History history;
    private final Catalog catalog;
    private final Function<String, List<String>> sourcesFor;
    private final Cancellation cancellation;

    /** @param sourcesFor gives the sources here that a source of the script stands for */
    LineActions(
            Weft weft,
            History history,
            Catalog catalog,
            Function<String, List<String>> sourcesFor,
            Cancellation cancellation) {
        this.weft = weft;
        this.history = history;
        this.catalog = catalog;
        this.sourcesFor = sourcesFor;
        this.cancellation = cancellation;
    }

    @Override
    public Supplier<Answer> of(Line line) {
        Supplier<Result> call = call(line);
        return () -> call.get().answer();
    }

    @Override
    public Answer profile() {
        return weft.profile(List.of(), false, Progress.NONE, cancellation).answer();
    }

    private Supplier<Result> call(Line line) {
        CommandCall call = line.call();
        return switch (line.verb()) {
            case PROFILE -> profile(sources(call.allArguments()), call.flag("full"), call.flag("quick"), engine(call));
            case SEARCH, SIMILAR, REDUNDANT, EXTEND -> discovery(call);
            case LINKS -> {
                Optional<String> place = call.allArguments().stream().findFirst();
                Optional<String> kind = call.text("kind");
                yield () -> weft.links(place, kind);
            }
            case PATHS -> paths(call);
            case ERRORS -> {
                int limit = call.limit(Integer.MAX_VALUE);
                yield () -> weft.errors(call.argument(0), limit, cancellation);
            }
            case SUGGEST_RULES -> () -> weft.suggestRules(call.argument(0), cancellation);
            case REVIEW -> {
                double budget =
                        call.number("budget").orElseThrow(() -> invalidArgument("review needs the option budget=."));
                yield () -> weft.reviewAsk(line.sql(), budget, cancellation);
            }
            case SQL -> sql(call, line.sql());
            case REFRESH -> refresh(call.allArguments().stream().findFirst(), call.flag("full"));
            case CONFIRM_LINK, REJECT_LINK -> link(call);
            case CORRECT, LABEL -> throw new IllegalArgumentException("Answers are replayed together");
        };
    }

    private List<String> sources(List<String> named) {
        return named.stream()
                .flatMap(source -> sourcesFor.apply(source).stream())
                .distinct()
                .toList();
    }

    private Supplier<Result> profile(List<String> sources, boolean full, boolean quick, EngineChoice engine) {
        return () -> quick
                ? weft.on(engine).quickProfile(sources, full, Progress.NONE, cancellation)
                : weft.on(engine).profile(sources, full, Progress.NONE, cancellation);
    }

    /** A script may be someone else's, so it cannot name a host that would be sent rows and {@code ${NAME}} secrets. */
    private static EngineChoice engine(CommandCall call) {
        Optional<String> engine = call.text("engine");
        if (!engine.map(Engines::isLocal).orElse(true)) {
            throw invalidArgument(
                    "In a script, engine can only be 'local'. Name a cluster as settings.engine in weft.yaml.");
        }
        return new EngineChoice(engine, Optional.empty());
    }

    private Supplier<Result> discovery(CommandCall call) {
        DiscoveryFilter filter = new DiscoveryFilter(sources(call.list("source")), call.text("type"));
        int limit = call.limit(
                switch (call.verb()) {
                    case EXTEND -> UsualLimits.EXTENSIONS;
                    case REDUNDANT -> UsualLimits.REDUNDANT_GROUPS;
                    default -> UsualLimits.MATCHES;
                });
        Optional<String> subject = call.allArguments().stream().findFirst();
        return switch (call.verb()) {
            case SIMILAR -> () -> weft.similar(subject.orElseThrow(), filter, limit, cancellation);
            case EXTEND -> () -> weft.extend(subject.orElseThrow(), filter, limit, cancellation);
            case REDUNDANT -> () -> weft.redundant(subject, filter, limit, cancellation);
            default -> {
                SearchRequest request =
                        new SearchRequest(subject.orElse(""), call.text("range"), call.list("schema"), filter, limit);
                yield () -> weft.search(request);
            }
        };
    }

    private Supplier<Result> paths(CommandCall call) {
        Map<String, Double> weights = new LinkedHashMap<>();
        call.list("weights")
                .forEach(weight -> weights.put(
                        StringUtils.substringBefore(weight, "="),
                        CommandCall.number("A weight", StringUtils.substringAfter(weight, "="))));
        PathOptions options = new PathOptions(
                call.limit(UsualLimits.PATHS),
                call.number("budget"),
                call.number("quality"),
                call.number("max_query_cost"),
                weights,
                call.flag("exact"));
        return () -> weft.paths(call.allArguments(), options, cancellation);
    }

    private Supplier<Result> sql(CommandCall call, String sql) {
        SqlOptions plain = SqlOptions.DEFAULT
                .withPushdown(!call.flag("no_pushdown"))
                .withRaw(call.flag("raw"))
                .withEngine(engine(call));
        SqlOptions options = call.text("timeout").map(plain::withTimeout).orElse(plain);
        Statement statement = Statement.parse(sql);
        if (call.has("why")) {
            List<String> cell = call.list("why");
            if (cell.size() != 2) {
                throw invalidArgument("why is written (row, column).");
            }
            int row = CommandCall.whole("The row of why", cell.get(0));
            return () -> weft.why(sql, row, cell.get(1), options, cancellation);
        }
        if (call.flag("quality")) {
            return () -> weft.quality(sql, options, cancellation);
        }
        return () -> Rehearsal.isInForce(statement, history.inForce())
                ? Result.done(List.of("That is in force already."))
                : weft.sql(sql, options, cancellation);
    }

    private Supplier<Result> refresh(Optional<String> view, boolean full) {
        return () -> weft.views(Progress.NONE, cancellation).refresh(view, full).orFail();
    }

    /** The decision is saved as it stands, so it needs no profile. Only a link to a range must be one that Weft knows. */
    private Supplier<Result> link(CommandCall call) {
        boolean holds = call.verb() == Verb.CONFIRM_LINK;
        End from = end(call.several(0));
        End to = end(call.several(1));
        if (holds
                && (from.columns().isEmpty()
                        || from.columns().size() != to.columns().size())) {
            return () -> weft.confirmLink(
                    String.join(",", call.several(0)), String.join(",", call.several(1)), cancellation);
        }
        LinkDecision decision = new LinkDecision(holds, from.table(), from.columns(), to.table(), to.columns());
        return () -> Result.done(List.of(LinkReview.save(history, decision, holds ? "Confirmed" : "Rejected")));
    }

    private record End(TableName table, List<String> columns) {}

    private End end(List<String> typed) {
        Optional<TableName> whole = typed.size() == 1 ? catalog.findTable(Name.split(typed.get(0))) : Optional.empty();
        if (whole.isPresent()) {
            return new End(whole.get(), List.of());
        }
        List<ColumnName> columns = typed.stream().map(catalog::resolveColumn).toList();
        if (columns.stream().map(ColumnName::table).distinct().count() != 1) {
            throw invalidArgument("Each end of a link is one column, or several of one table.");
        }
        return new End(
                columns.get(0).table(), columns.stream().map(ColumnName::column).toList());
    }
}
