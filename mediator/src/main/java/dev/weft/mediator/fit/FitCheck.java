package dev.weft.mediator.fit;

import dev.weft.adapters.data.Respelling;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.linkage.decision.LinkDecision;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.history.PairAnswer;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.labels.Ballots;
import dev.weft.mediator.matching.MatchLookup;
import dev.weft.mediator.matching.OpenMatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Holds the link decisions, definitions, answers and labels in force against the sources, as a query would. */
final class FitCheck {
    private final Job job;
    private final Catalog catalog;

    FitCheck(Job job) {
        this.job = job;
        this.catalog = job.catalog();
    }

    /** The tables that answers, rules and link decisions name, as those spell them. */
    Set<TableName> savedTables() {
        InForce now = job.inForce();
        Set<TableName> tables = new TreeSet<>(now.answers().byTable().keySet());
        now.definitions().forEach(definition -> definition.table().ifPresent(tables::add));
        now.links().all().forEach(link -> tables.addAll(List.of(link.fromTable(), link.toTable())));
        return tables;
    }

    List<Fit> all() {
        return of(any -> true, job.inForce().definitions());
    }

    /** What is about one table. A definition is if its text leads there, since a broken one has no plan to tell. */
    List<Fit> of(TableName table) {
        InForce now = job.inForce();
        Set<Definition> users = new HashSet<>(now.mentioning(table.table()));
        now.named(table.table()).ifPresent(users::add);
        users.retainAll(now.mentioning(table.source()));
        return of(
                table::equalsIgnoreCase,
                now.definitions().stream().filter(users::contains).toList());
    }

    private List<Fit> of(Predicate<TableName> isWanted, List<Definition> definitions) {
        List<Fit> fits = new ArrayList<>();
        for (LinkDecision link : job.inForce().links().all()) {
            if (isWanted.test(link.fromTable()) || isWanted.test(link.toTable())) {
                fits.add(tried("link", link + (link.holds() ? "" : " (rejected)"), () -> {
                    requireColumns(link.fromTable(), link.fromColumns());
                    requireColumns(link.toTable(), link.toColumns());
                }));
            }
        }
        for (Definition definition : definitions) {
            fits.add(tried(definition.kind().toString(), definition.name(), () -> bind(definition)));
            fits.addAll(labels(definition));
        }
        // Two spellings of one table give the same answers.
        Set<TableName> done = new HashSet<>();
        new TreeSet<>(job.inForce().answers().byTable().keySet())
                .stream().filter(isWanted).forEach(table -> fits.addAll(answers(table, done)));
        return fits;
    }

    /** A rule is bound alone, so that it is not blamed for another on its table. */
    private void bind(Definition definition) {
        if (definition.kind() == Definition.Kind.RULE) {
            job.binder().with(definition, Declaration::table);
        } else {
            job.planParts(definition);
        }
    }

    private Fit tried(String kind, String name, Runnable check) {
        try {
            check.run();
            return Fit.kept(kind, name);
        } catch (WeftException e) {
            return failed(kind, name, e);
        }
    }

    private Fit failed(String kind, String name, WeftException e) {
        job.cancellation().check();
        // The further lines quote the statement.
        String why = StringUtils.substringBefore(String.valueOf(e.getMessage()), "\n");
        return new Fit(kind, name, e.code().isCallersMistake() ? Fit.State.STALE : Fit.State.UNCHECKED, why);
    }

    private void requireColumns(TableName saved, List<String> columns) {
        TableName table = present(saved);
        List<String> known = catalog.schema(table).columnNames();
        for (String column : Respelling.names(columns, known)) {
            if (!known.contains(column)) {
                throw new WeftException(ErrorCode.UNKNOWN_COLUMN, table + " has no column " + column + ".");
            }
        }
    }

    private TableName present(TableName saved) {
        return catalog.present(saved)
                .orElseThrow(() -> new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no table " + saved + "."));
    }

    private List<Fit> answers(TableName saved, Set<TableName> done) {
        try {
            TableName table = present(saved);
            Corrections now = job.readings().corrections(table, job.session());
            return !done.add(table)
                    ? List.of()
                    : Stream.concat(
                                    now.heldBack().stream()
                                            .map(it -> Fit.stale(
                                                    kind(it.answer()),
                                                    name(table, it.answer()),
                                                    StringUtils.capitalize(it.why()) + ".")),
                                    now.holding().stream().map(cell -> Fit.kept(kind(cell), name(table, cell))))
                            .toList();
        } catch (WeftException e) {
            return job.inForce().answers().of(saved).stream()
                    .map(it -> failed(kind(it.cell()), name(saved, it.cell()), e))
                    .toList();
        }
    }

    private static String kind(CellAnswer cell) {
        return cell.isCorrection() ? "correction" : "confirmation";
    }

    private static String name(TableName table, CellAnswer cell) {
        return table + "." + cell.column() + " in row " + cell.row();
    }

    private List<Fit> labels(Definition match) {
        List<PairAnswer> given = job.inForce().labels().of(match.name());
        if (given.isEmpty() || !MatchLookup.isLearned(match)) {
            return List.of();
        }
        try {
            Ballots ballots = OpenMatch.of(job, match).ballots();
            List<Fit> fits = new ArrayList<>();
            ballots.all().forEach(ballot -> ballot.votes().forEach(it -> fits.add(Fit.kept("label", name(match, it)))));
            ballots.heldBack()
                    .forEach(it -> fits.add(
                            Fit.stale("label", name(match, it), "A row is gone or can no longer be recognised.")));
            ballots.ofOtherInputs()
                    .forEach(it -> fits.add(Fit.stale("label", name(match, it), "It was given on other inputs.")));
            return fits;
        } catch (WeftException e) {
            return given.stream()
                    .map(it -> failed("label", name(match, it), e))
                    .distinct()
                    .toList();
        }
    }

    private static String name(Definition match, PairAnswer label) {
        return "rows " + label.left().id() + " and " + label.right().id() + " of " + match.name() + ", by "
                + label.by();
    }
}
