package dev.weft.mediator.matching;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.BOOLEAN;
import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.entity.compare.Comparison;
import dev.weft.cleaning.entity.job.Evidence;
import dev.weft.cleaning.entity.job.Standing;
import dev.weft.cleaning.entity.judge.Suspect;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.declare.match.LearnedMatch;
import dev.weft.mediator.declare.match.MatchDeclaration;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.history.PairAnswer;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.LocatedRows;
import dev.weft.mediator.job.StartedRows;
import dev.weft.mediator.labels.Ballot;
import dev.weft.mediator.labels.Pair;
import dev.weft.mediator.labels.SideBySide;
import dev.weft.mediator.output.Answer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** What is known of matches, as rows. */
public final class MatchListings {

    private MatchListings() {}

    public static Answer matches(InForce inForce) {
        List<List<Object>> rows = inForce.all(Definition.Kind.MATCH).stream()
                .map(match -> List.<Object>of(
                        match.name(),
                        MatchLookup.isLearned(match) ? "learned" : "written",
                        (long) inForce.labels().of(match.name()).size(),
                        "CREATE MATCH " + SqlNames.identifier(match.name()) + " " + match.body()))
                .toList();
        List<Field> fields = List.of(
                new Field("name", TEXT), new Field("kind", TEXT), new Field("answers", BIGINT), new Field("sql", TEXT));
        return new Answer(Rows.of(fields, rows), List.of());
    }

    /** Every pair of every cluster, by their ids. The notes come of the same reading of the rows. Closing it ends the job. */
    public static Answer pairs(Job job, String name, boolean withColumns) {
        Definition match = MatchLookup.named(name, job.inForce());
        List<String> summary = new ArrayList<>();
        Consumer<LearnedMatch> summarise = learned -> {
            OpenMatch open = new OpenMatch(learned, List.of());
            Standing standing = open.standing();
            summary.addAll(open.summary(standing));
            summary.add(standing.verdict().advice().words());
        };
        RelNode pairs = job.binder()
                .with(
                        match,
                        (declaration, binding) ->
                                ((MatchDeclaration) declaration).pairsOfClusters(withColumns, binding, summarise));
        RelNode plan = job.traced(job.writtenOut(Plans.on(pairs).sort(0, 1).build()));
        StartedRows rows = StartedRows.start(LocatedRows.run(job, plan), job);
        if (rows.isEmpty() && !MatchLookup.isLearned(match)) {
            summary.add(match.name() + " has no pairs: none that it compares reaches its threshold.");
        }
        return new Answer(
                rows, Stream.concat(job.notes().stream(), summary.stream()).toList());
    }

    public static Answer status(OpenMatch match) {
        Standing standing = match.standing();
        List<List<String>> rows = new ArrayList<>();
        for (int input = 0; input < match.rows().inputs().size(); input++) {
            int size = match.rows().corpus().inputs().get(input).rows().size();
            rows.add(List.of("input", match.rows().inputs().get(input) + ", " + Plurals.count(size, "row")));
        }
        standing.compared()
                .forEach(attribute ->
                        rows.add(List.of("compared", attribute.name() + ", as " + words(attribute.kind()))));
        rows.add(List.of("cardinality", words(standing.cardinality())));
        standing.rules().forEach(rule -> rows.add(List.of("blocking rule", rule)));
        rows.add(List.of("candidates", String.valueOf(standing.candidates())));
        rows.add(List.of("pairs", String.valueOf(standing.pairs())));
        rows.add(List.of("labels", String.valueOf(match.ballots().labels().size())));
        rows.add(List.of("budget", String.valueOf(match.budget())));
        standing.verdict().quality().ifPresent(quality -> {
            rows.add(List.of("precision", quality.precision().describe()));
            rows.add(List.of("recall", quality.recall().describe()));
        });
        List<String> notes = new ArrayList<>(match.tableNotes());
        standing.verdict().whyEmpty().ifPresent(notes::add);
        notes.addAll(match.ballots().notes(match.name()));
        notes.add(standing.verdict().advice().words());
        return new Answer(Rows.of(List.of(new Field("figure", TEXT), new Field("value", TEXT)), rows), notes);
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public static Answer doubts(OpenMatch match) {
        Standing standing = match.standing();
        SideBySide layout = match.layout();
        List<Field> fields = Stream.concat(
                        Stream.of(new Field("matched", BOOLEAN), new Field("doubt", DOUBLE), new Field("why", TEXT)),
                        layout.names().stream().map(name -> new Field(name, TEXT)))
                .toList();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Suspect suspect : standing.verdict().suspects()) {
            Pair pair = match.rows().pair(suspect.left(), suspect.right());
            List<@Nullable Object> row = new ArrayList<>(List.of(
                    match.rows().id(pair.left()),
                    match.rows().id(pair.right()),
                    suspect.matched(),
                    rounded(suspect.doubt()),
                    suspect.why()));
            row.addAll(layout.values(pair));
            rows.add(row);
        }
        List<String> notes = new ArrayList<>(match.summary(standing));
        notes.add(
                rows.isEmpty()
                        ? "Weft doubts no pair."
                        : "`weft match say " + match.name() + " LEFT RIGHT yes` or `no` settles a pair.");
        return new Answer(match.learned().ids().listed(fields, rows), notes);
    }

    public static Answer why(OpenMatch match, Pair pair) {
        Evidence evidence = match.evidence(pair);
        // The learner puts the lesser record on the left, and the match the lesser id.
        boolean isSwapped = pair.left() > pair.right();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Comparison column : evidence.columns()) {
            rows.add(Arrays.asList(
                    column.attribute().name(),
                    (isSwapped ? column.right() : column.left()).orElse(null),
                    (isSwapped ? column.left() : column.right()).orElse(null),
                    column.likeness().isPresent() ? rounded(column.likeness().getAsDouble()) : null));
        }
        List<String> notes = new ArrayList<>(List.of(
                "Rows " + match.rows().id(pair.left()) + " and " + match.rows().id(pair.right())
                        + (evidence.matched() ? " match. " : " do not match. ") + evidence.why()));
        evidence.chance()
                .ifPresent(chance -> notes.add("The model gives the pair a chance of " + rounded(chance) + "."));
        List<PairAnswer> votes = match.ballots().on(pair).votes();
        if (!votes.isEmpty()) {
            notes.add("Answers: "
                    + votes.stream()
                            .map(vote -> vote.word() + " by " + vote.by())
                            .collect(Collectors.joining(", ")) + ".");
        }
        List<Field> fields = List.of(
                new Field("column", TEXT),
                new Field("left", TEXT),
                new Field("right", TEXT),
                new Field("likeness", DOUBLE));
        return new Answer(Rows.of(fields, rows), notes);
    }

    public static Answer labels(OpenMatch match) {
        List<List<String>> rows = new ArrayList<>();
        for (Ballot ballot : match.ballots().all()) {
            for (PairAnswer vote : ballot.votes()) {
                rows.add(List.of(
                        match.rows().id(ballot.pair().left()),
                        match.rows().id(ballot.pair().right()),
                        vote.word(),
                        vote.by(),
                        ballot.verdict()
                                .map(same -> same.equals(vote.same()) ? "applies" : "outvoted")
                                .orElse("tied")));
            }
        }
        match.ballots().heldBack().forEach(answer -> rows.add(asGiven(answer, "held back")));
        match.ballots().ofOtherInputs().forEach(answer -> rows.add(asGiven(answer, "other inputs")));
        return new Answer(
                match.learned()
                        .ids()
                        .listed(
                                List.of(new Field("answer", TEXT), new Field("by", TEXT), new Field("status", TEXT)),
                                rows),
                List.of());
    }

    private static List<String> asGiven(PairAnswer answer, String status) {
        return List.of(answer.left().id(), answer.right().id(), answer.word(), answer.by(), status);
    }

    private static double rounded(double share) {
        return Math.round(share * 1000) / 1000.0;
    }
}
