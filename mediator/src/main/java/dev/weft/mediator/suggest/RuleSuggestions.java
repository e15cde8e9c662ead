package dev.weft.mediator.suggest;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.sql.Dialect;
import dev.weft.cleaning.scrub.Rule;
import dev.weft.linkage.profile.Profiler;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.suggest.Shortlist.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Proposes rules for one table. Each is tried in a job of its own, as if it had been saved. */
public final class RuleSuggestions implements Shortlist.Trials {
    private final Jobs jobs;
    private final Job job;
    private final TableName table;
    private final List<String> notes = new ArrayList<>();

    private RuleSuggestions(Jobs jobs, Job job, TableName table) {
        this.jobs = jobs;
        this.job = job;
        this.table = table;
    }

    public static Answer of(Jobs jobs, String typed, Cancellation cancellation) {
        return jobs.withJob(cancellation, job -> {
            Answer rules = new RuleSuggestions(jobs, job, job.catalog().resolveTable(typed)).result();
            jobs.log(job, Activity.of("rules suggest", typed));
            return rules;
        });
    }

    private Answer result() {
        if (jobs.types(job).profile(table).isEmpty()) {
            notes.add(table + " has not been profiled, so its foreign keys may be missing. Run `weft profile`.");
        }
        // The stored profile may be of older rows, or a sample.
        TableProfile profile = new Profiler(job.session(), job.config().types()).profile(table, (column, value) -> {});
        Shortlist shortlist = new Shortlist(
                new TableEvidence(
                        job.session(),
                        profile,
                        job.quality().foreignKeys(table),
                        job.quality().cells(table)),
                this);
        for (Definition rule : job.catalog().rules(table)) {
            if (job.binder()
                            .with(
                                    rule,
                                    (declared, names) ->
                                            declared.layer(job.session().schema(table), names))
                            .orElseThrow()
                    instanceof Rule bound) {
                shortlist.beside(bound, violations(job, rule.name()));
            }
        }
        return new Answer(shortlist.rows(), notes);
    }

    @Override
    public boolean isTaken(String name) {
        return job.inForce().named(name).isPresent()
                || job.catalog().sourceNames().stream().anyMatch(name::equalsIgnoreCase);
    }

    @Override
    public Optional<List<Violation>> violations(String name, String body) {
        Change change = Change.creating(new Definition(Definition.Kind.RULE, name, body, Optional.of(table)));
        try (Job trial = jobs.start(job.inForce().with(change), JobOptions.USUAL, job.cancellation())) {
            return Optional.of(violations(trial, name));
        } catch (WeftException e) {
            job.cancellation().check();
            if (!e.code().isCallersMistake()) {
                throw e;
            }
            notes.add("A rule was left out, since it would not run. " + e.getMessage());
            return Optional.empty();
        }
    }

    private static List<Violation> violations(Job job, String rule) {
        String query = "SELECT \"row\", \"column\", value, new_value FROM " + Dialect.quote(rule);
        return job.session().run(job.plan(new Statement.Query(query, 0))).toList().stream()
                .map(row -> new Violation(
                        String.valueOf(row.get(0)), String.valueOf(row.get(1)), (String) row.get(2), (String)
                                row.get(3)))
                .toList();
    }
}
