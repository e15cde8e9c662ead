package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.differ;
import static dev.weft.cleaning.algebra.Scalars.oneIf;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.any;
import static dev.weft.cleaning.scrub.RuleFormulas.not;
import static dev.weft.cleaning.scrub.RuleFormulas.where;

import dev.weft.adapters.expression.Literals;
import dev.weft.cleaning.algebra.Scalars;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/** A rule applied to a table with every row kept, to tell what it does. */
final class RulePreview {
    private final Rule rule;
    private final Cells rows;
    private final List<RexNode> before;
    private final List<Breach> breaches;
    private final RexNode removed;

    RulePreview(Rule rule, Cells rows, boolean isNew) {
        this.rule = rule;
        this.rows = rows;
        this.before = rows.values();
        this.breaches = rule.repair(rows, isNew);
        this.removed = rule.removes()
                ? rows.condition(and(
                        Rule.isBeyondRepair(breaches),
                        not(any(IntStream.range(0, before.size()).mapToObj(rows::isAnswered)))))
                : FALSE;
    }

    /** One row with the parts of {@link Effect}. */
    RelNode effect() {
        List<RexNode> changes = rule.writes().asList().stream()
                .map(column -> and(not(removed), isChanged(column)))
                .toList();
        RelBuilder b = rows.builder();
        b.project(
                Literals.integer(1),
                oneIf(any(breaches.stream().map(Breach::violated))),
                changes.stream().map(Scalars::oneIf).reduce(Literals.integer(0), (sum, next) -> call("+", sum, next)),
                oneIf(any(changes.stream())),
                oneIf(removed),
                oneIf(and(not(removed), any(breaches.stream().map(Breach::unmended)))));
        return b.aggregate(b.groupKey(), b.fields().stream().map(b::sum).toList())
                .build();
    }

    /** The rows of {@link Violations}. */
    RelNode violations(RowKey key) {
        RexNode name = RowKey.written(rows.parts(key));
        if (key.isFingerprint()) {
            name = RowKey.withOccurrence(name, rows.occurrence(key));
        }
        List<List<RexNode>> lines = new ArrayList<>();
        for (Breach breach : breaches) {
            breach.columns().forEachInt(column -> lines.add(line(breach, column)));
            if (breach.columns().isEmpty()) {
                lines.add(List.of(breach.violated(), NO_TEXT, NO_TEXT, fate(breach, FALSE, FALSE), NO_TEXT));
            }
        }
        RelBuilder b = rows.builder();
        b.filter(any(breaches.stream().map(Breach::violated)));
        b.values(new String[] {"line"}, IntStream.range(0, lines.size()).boxed().toArray());
        b.join(JoinRelType.INNER, TRUE);
        RexNode line = Util.last(b.fields());
        b.filter(chosen(lines, line, 0));
        return b.project(
                        Literals.text(rule.name()),
                        name,
                        chosen(lines, line, 1),
                        chosen(lines, line, 2),
                        chosen(lines, line, 3),
                        chosen(lines, line, 4))
                .build();
    }

    /** Whether the cell is listed, its column, its value, what became of it, and its new value. */
    private List<RexNode> line(Breach breach, int column) {
        RexNode changed = and(not(removed), isChanged(column));
        return List.of(
                breach.violated(),
                Literals.text(rule.table().getFieldNames().get(column)),
                asText(before.get(column)),
                fate(breach, changed, rows.isAnswered(column)),
                where(changed, asText(rows.values().get(column))));
    }

    private RexNode fate(Breach breach, RexNode changed, RexNode answered) {
        return call(
                "case",
                removed,
                Literals.text("removed"),
                and(changed, breach.unmended()),
                Literals.text("changed"),
                changed,
                Literals.text("repaired"),
                not(breach.unmended()),
                Literals.text("kept"),
                answered,
                Literals.text("answered"),
                breach.tied(),
                Literals.text("tied"),
                Literals.text("flagged"));
    }

    private RexNode isChanged(int column) {
        return rule.writes().get(column)
                ? differ(asText(before.get(column)), asText(rows.values().get(column)))
                : FALSE;
    }

    private static RexNode chosen(List<List<RexNode>> lines, RexNode line, int field) {
        List<RexNode> cases = new ArrayList<>();
        for (int at = 0; at < lines.size() - 1; at++) {
            cases.add(call("=", line, Literals.integer(at)));
            cases.add(lines.get(at).get(field));
        }
        cases.add(Util.last(lines).get(field));
        return cases.size() == 1 ? cases.get(0) : call("case", cases);
    }
}
