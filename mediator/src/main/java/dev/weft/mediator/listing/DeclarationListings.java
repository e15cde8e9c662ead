package dev.weft.mediator.listing;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.sql.Dialect;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists the declarations in force, and what breaks the rules among them. */
public record DeclarationListings(Jobs jobs) {
    public Answer all() {
        List<List<String>> rows = jobs.history().inForce().definitions().stream()
                .filter(it -> it.kind() != Definition.Kind.VIEW)
                .map(it -> List.of(it.name(), it.kind().toString(), statement(it)))
                .toList();
        return new Answer(Rows.of(Field.texts("name", "kind", "sql"), rows), List.of());
    }

    public Answer rules(Optional<String> table, Cancellation cancellation) {

        List<List<String>> rows = inForce(table, cancellation).stream()
                .map(rule -> List.of(rule.name(), tableOf(rule), statement(rule)))
                .toList();
        return new Answer(Rows.of(Field.texts("rule", "table", "sql"), rows), List.of());
    }

    /** The query for the cells that break the rules of one table or all. */
    public String violations(Optional<String> table, Cancellation cancellation) {
        List<Definition> rules = inForce(table, cancellation);
        if (rules.isEmpty()) {
            throw invalidArgument(
                    "No rule is in force" + table.map(name -> " on " + name).orElse("")
                            + ". CREATE RULE makes one, and `weft rules suggest TABLE` proposes some.");
        }
        String all = IntStream.range(0, rules.size())
                .mapToObj(at -> "SELECT " + at + " AS place, " + Dialect.quoteText(tableOf(rules.get(at)))
                        + " AS \"table\", * FROM " + Dialect.quote(rules.get(at).name()))
                .collect(Collectors.joining(" UNION ALL "));
        return "SELECT rule, \"table\", \"row\", \"column\", value, outcome, new_value FROM (" + all
                + ") v ORDER BY place, length(\"row\"), \"row\", \"column\"";
    }

    private List<Definition> inForce(Optional<String> table, Cancellation cancellation) {
        try (Job job = jobs.start(cancellation)) {
            return table.map(job.catalog()::resolveTable)
                    .map(job.catalog()::rules)
                    .orElseGet(() -> job.inForce().all(Definition.Kind.RULE));
        }
    }

    private static String tableOf(Definition rule) {
        return rule.table().orElseThrow().toString();
    }

    private static String statement(Definition definition) {
        return definition.statement(SqlNames.identifier(definition.name()));
    }
}
