package dev.weft.mediator.declare.rule;

import dev.weft.cleaning.scrub.Check;
import dev.weft.cleaning.scrub.Constraint;
import dev.weft.cleaning.scrub.Dependency;
import dev.weft.cleaning.scrub.ExpectedSpread;
import dev.weft.cleaning.scrub.Retained;
import dev.weft.cleaning.scrub.Total;
import dev.weft.cleaning.scrub.Unique;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.util.ImmutableBitSet;

/** The constraint of a rule, whose names have yet to be looked up. */
interface ConstraintClause {
    Set<String> KEY_WORDS = Set.of("check", "depends", "unique", "aggregate", "distribution");

    List<Constraint> bind(RuleBinder binder, Optional<Retained> retained);

    static ConstraintClause parse(Clauses clauses) {
        if (clauses.accept("check")) {
            Phrase condition = clauses.inParentheses(clauses::expression);
            return (binder, retained) -> List.of(Check.of(binder.condition(condition)));
        }
        if (clauses.accept("unique")) {
            List<Phrase> columns = clauses.columns();
            return (binder, retained) -> List.of(new Unique(ImmutableBitSet.of(binder.columns(columns)), retained));
        }
        if (clauses.accept("depends")) {
            return depends(clauses);
        }
        if (clauses.accept("aggregate")) {
            return aggregate(clauses);
        }
        if (clauses.accept("distribution")) {
            return distribution(clauses);
        }
        throw clauses.expected("CHECK, DEPENDS, UNIQUE, AGGREGATE or DISTRIBUTION");
    }

    private static ConstraintClause depends(Clauses clauses) {
        List<Phrase> left = clauses.columns();
        clauses.expect("->");
        List<Phrase> right = clauses.columns();
        return (binder, retained) -> {
            ImmutableBitSet determinants = ImmutableBitSet.of(binder.columns(left));
            Map<Integer, Constraint> each = new LinkedHashMap<>();
            for (Phrase name : right) {
                int column = binder.column(name);
                each.put(column, name.placing(() -> new Dependency(determinants, column, retained)));
            }
            return List.copyOf(each.values());
        };
    }

    private static ConstraintClause aggregate(Clauses clauses) {
        Total.Measure measure = clauses.acceptOneOf(List.of(Total.Measure.values()), Enum::name)
                .orElseThrow(() -> clauses.expected("sum, avg, min, max or count"));

        Phrase name = clauses.inParentheses(clauses::column);
        clauses.expect("=");
        BigDecimal expected = clauses.number("the expected number");
        BigDecimal tolerance =
                clauses.accept("within") ? clauses.number("a tolerance of 0 or more", it -> it >= 0) : BigDecimal.ZERO;
        return (binder, retained) -> List.of(new Total(
                measure,
                measure == Total.Measure.COUNT ? binder.column(name) : binder.measurable(name, false),
                expected,
                tolerance));
    }

    private static ConstraintClause distribution(Clauses clauses) {
        Phrase name = clauses.inParentheses(clauses::column);
        ExpectedSpread.Shape shape = shape(clauses);
        clauses.expect("within");
        double tolerance = clauses.share("a tolerance");
        return (binder, retained) ->
                List.of(new ExpectedSpread(binder.measurable(name, shape.mean().isEmpty()), shape, tolerance));
    }

    private static ExpectedSpread.Shape shape(Clauses clauses) {
        if (clauses.accept("normal")) {
            return clauses.inParentheses(() -> {
                double mean = clauses.number("the mean").doubleValue();
                clauses.expect(",");
                return new ExpectedSpread.Normal(
                        mean,
                        clauses.number("a standard deviation above 0", it -> it > 0)
                                .doubleValue());
            });
        }
        if (!clauses.accept("uniform")) {
            throw clauses.expected("UNIFORM or NORMAL");
        }
        return !clauses.at("(")
                ? new ExpectedSpread.Even()
                : clauses.inParentheses(() -> {
                    double low = clauses.number("the least value").doubleValue();
                    clauses.expect(",");
                    return new ExpectedSpread.Uniform(
                            low,
                            clauses.number("a greater value", it -> it > low).doubleValue());
                });
    }
}
