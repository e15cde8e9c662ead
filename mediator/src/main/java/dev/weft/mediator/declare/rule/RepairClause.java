package dev.weft.mediator.declare.rule;

import dev.weft.adapters.expression.Keys;
import dev.weft.cleaning.scrub.Assignment;
import dev.weft.cleaning.scrub.BiasCorrection;
import dev.weft.cleaning.scrub.Constraint;
import dev.weft.cleaning.scrub.Dependency;
import dev.weft.cleaning.scrub.MostFrequent;
import dev.weft.cleaning.scrub.Nearest;
import dev.weft.cleaning.scrub.Parse;
import dev.weft.cleaning.scrub.Pick;
import dev.weft.cleaning.scrub.Repair;
import dev.weft.cleaning.scrub.Retained;
import dev.weft.cleaning.scrub.Unique;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.calcite.rex.RexNode;

/** {@code REPAIR [RETAIN(n) [BY (order)],] repair, ... [, REMOVE | IGNORE]}, or nothing. */
final class RepairClause {
    private final Clauses clauses;
    private final List<BiFunction<RuleBinder, Constraint, Repair>> repairs = new ArrayList<>();
    private Optional<Retention> retention = Optional.empty();
    private boolean removes;

    private record Retention(Phrase place, int row, List<Map.Entry<Phrase, Boolean>> order) {}

    RepairClause(Clauses clauses) {
        this.clauses = clauses;
        if (!clauses.accept("repair")) {
            return;
        }
        do {
            Phrase place = clauses.here();
            removes = clauses.accept("remove");
            if (removes || clauses.accept("ignore")) {
                if (clauses.at(",")) {
                    throw place.error("No repair can follow this one, since it leaves no row to repair. Put it last.");
                }
            } else if (clauses.accept("retain")) {
                retention = Optional.of(retention(place));
            } else {
                repairs.add(repair(place));
            }
        } while (clauses.accept(","));
    }

    boolean removes() {
        return removes;
    }

    Optional<Retained> retained(RuleBinder binder) {
        return retention.map(it -> new Retained(
                it.row(),
                it.order().stream()
                        .map(by -> {
                            RexNode term = binder.value(by.getKey());
                            return new Retained.Order(by.getKey().placing(() -> Keys.order(term)), by.getValue());
                        })
                        .toList(),
                () -> binder.binding().key(binder.schema().name())));
    }

    List<Repair> bind(RuleBinder binder, Constraint constraint) {
        if (retention.isPresent() && !(constraint instanceof Unique || constraint instanceof Dependency)) {
            throw retention.get().place().error("RETAIN chooses among the rows of a UNIQUE or DEPENDS rule.");
        }
        return repairs.stream().map(repair -> repair.apply(binder, constraint)).toList();
    }

    private Retention retention(Phrase place) {
        if (retention.isPresent() || !repairs.isEmpty()) {
            throw place.error("RETAIN must be the first repair, since it says which rows the others are for.");
        }
        int row = clauses.inParentheses(() -> clauses.number("a row's place, from 1", it -> it >= 1 && it == (int) it))
                .intValue();
        return new Retention(place, row, clauses.accept("by") ? clauses.listInParentheses(this::sortKey) : List.of());
    }

    private Map.Entry<Phrase, Boolean> sortKey() {
        Phrase term = clauses.expression();
        return Map.entry(term, !clauses.accept("asc") && clauses.accept("desc"));
    }

    private BiFunction<RuleBinder, Constraint, Repair> repair(Phrase place) {
        if (clauses.accept("nearest")) {
            return clauses.inParentheses(() -> nearest(place));
        }
        if (clauses.accept("default")) {
            return standIn(place, clauses.inParentheses(clauses::expression));
        }
        if (clauses.accept("set")) {
            return assignment(place);
        }
        if (clauses.accept("most_frequent")) {
            return (binder, constraint) -> place.placing(() -> MostFrequent.of(constraint));
        }
        if (clauses.accept("parse")) {
            return (binder, constraint) -> place.placing(() -> Parse.of(constraint));
        }
        if (clauses.accept("correct_bias")) {
            return (binder, constraint) -> place.placing(() -> BiasCorrection.of(constraint));
        }
        if (clauses.accept("pick")) {
            List<Phrase> names = clauses.columns();
            return (binder, constraint) -> {
                List<Integer> columns = binder.columns(names);
                return place.placing(() -> Pick.of(constraint, columns));
            };
        }
        throw clauses.expected(
                "NEAREST, MOST_FREQUENT, DEFAULT, SET, PARSE, PICK, RETAIN, CORRECT_BIAS, REMOVE or IGNORE");
    }

    private BiFunction<RuleBinder, Constraint, Repair> nearest(Phrase place) {
        double least = clauses.share("a similarity");
        Optional<String> function = clauses.accept(",")
                ? Optional.of(clauses.name("a similarity function").text().toLowerCase(Locale.ROOT))
                : Optional.empty();
        return (binder, constraint) -> place.placing(() -> new Nearest(constraint, least, function));
    }

    private static BiFunction<RuleBinder, Constraint, Repair> standIn(Phrase place, Phrase value) {
        return (binder, constraint) -> {
            if (constraint.subjects().cardinality() != 1) {
                throw place.error(
                        "DEFAULT needs a constraint on exactly one column. Name the column with SET column = value.");
            }
            int column = constraint.subjects().nth(0);
            return Assignment.standIn(column, binder.valueOf(column, value));
        };
    }

    private BiFunction<RuleBinder, Constraint, Repair> assignment(Phrase place) {
        boolean several = clauses.at("(");
        List<Phrase> names = several ? clauses.columns() : List.of(clauses.column());
        clauses.expect("=");
        List<Phrase> values = several ? clauses.listInParentheses(clauses::expression) : List.of(clauses.expression());
        if (names.size() != values.size()) {
            throw place.error("SET needs one value for each column.");
        }
        return (binder, constraint) -> {
            Map<Integer, RexNode> assigned = new HashMap<>();
            for (int at = 0; at < names.size(); at++) {
                int column = binder.column(names.get(at));
                if (assigned.put(column, binder.valueOf(column, values.get(at))) != null) {
                    throw names.get(at).error("This column is set twice.");
                }
            }
            return Assignment.of(assigned);
        };
    }
}
