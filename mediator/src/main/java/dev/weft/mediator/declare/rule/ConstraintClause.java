package dev.weft.mediator.declare.rule;

import dev.weft.cleaning.scrub.Check;
import dev.weft.cleaning.scrub.Constraint;
import dev.weft.cleaning.scrub.Dependency;
import dev.weft.cleaning.scrub.Distribution;
import dev.weft.cleaning.scrub.Retained;
import dev.weft.cleaning.scrub.Total;
import dev.weft.cleaning.scrub.Unique;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableBitSet;

/** The constraint of a rule, whose names have yet to be looked up. */
interface ConstraintClause {
    Set<String> KEY_WORDS = Set.of("check", "depends", "unique", "aggregate", "distribution");

    List<Constraint> bind(Terms terms, Optional<Retained> retained);

    static ConstraintClause parse(Clauses clauses) {
        if (clauses.accept("check")) {
            Phrase condition = clauses.inParentheses(clauses::expression);
            return (terms, retained) -> List.of(Check.of(terms.condition(condition)));
        }
        if (clauses.accept("unique")) {
            List<Phrase> columns = columns(clauses);
            return (terms, retained) -> List.of(new Unique(ImmutableBitSet.of(terms.columns(columns)), retained));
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

    static List<Phrase> columns(Clauses clauses) {
        return clauses.inParentheses(() -> clauses.commaList(() -> clauses.name("a column")));
    }

    private static ConstraintClause depends(Clauses clauses) {
        List<Phrase> left = columns(clauses);
        clauses.expect("->");
        List<Phrase> right = columns(clauses);
        return (terms, retained) -> {
            ImmutableBitSet determinants = ImmutableBitSet.of(terms.columns(left));
            Map<Integer, Constraint> each = new LinkedHashMap<>();
            for (Phrase name : right) {
                int column = terms.column(name);
                each.put(column, Terms.at(name, () -> new Dependency(determinants, column, retained)));
            }
            return List.copyOf(each.values());
        };
    }

    private static ConstraintClause aggregate(Clauses clauses) {
        Total.Measure measure = Stream.of(Total.Measure.values())
                .filter(each -> clauses.at(each.name().toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> clauses.expected("sum, avg, min, max or count"));
        clauses.expect(measure.name().toLowerCase(Locale.ROOT));
        Phrase name = clauses.inParentheses(() -> clauses.name("a column"));
        clauses.expect("=");
        BigDecimal expected = clauses.number("the expected number");
        BigDecimal tolerance =
                clauses.accept("within") ? number(clauses, "a tolerance of 0 or more", it -> it >= 0) : BigDecimal.ZERO;
        return (terms, retained) -> List.of(new Total(
                measure,
                measure == Total.Measure.COUNT ? terms.column(name) : terms.measurable(name, false),
                expected,
                tolerance));
    }

    private static ConstraintClause distribution(Clauses clauses) {
        Phrase name = clauses.inParentheses(() -> clauses.name("a column"));
        Distribution.Shape shape = shape(clauses);
        clauses.expect("within");
        double tolerance = share(clauses, "a tolerance");
        return (terms, retained) ->
                List.of(new Distribution(terms.measurable(name, shape.mean().isEmpty()), shape, tolerance));
    }

    private static Distribution.Shape shape(Clauses clauses) {
        if (clauses.accept("normal")) {
            return clauses.inParentheses(() -> {
                double mean = clauses.number("the mean").doubleValue();
                clauses.expect(",");
                return new Distribution.Normal(
                        mean,
                        number(clauses, "a standard deviation above 0", it -> it > 0)
                                .doubleValue());
            });
        }
        if (!clauses.accept("uniform")) {
            throw clauses.expected("UNIFORM or NORMAL");
        }
        return !clauses.at("(")
                ? new Distribution.Even()
                : clauses.inParentheses(() -> {
                    double low = clauses.number("the least value").doubleValue();
                    clauses.expect(",");
                    return new Distribution.Uniform(
                            low,
                            number(clauses, "a greater value", it -> it > low).doubleValue());
                });
    }

    static double share(Clauses clauses, String what) {
        return number(clauses, what + " from 0 to 1", it -> it >= 0 && it <= 1).doubleValue();
    }

    static BigDecimal number(Clauses clauses, String what, DoublePredicate isAllowed) {
        Phrase place = clauses.here();
        BigDecimal number = clauses.number(what);
        if (!isAllowed.test(number.doubleValue())) {
            throw place.error("This must be " + what + ".");
        }
        return number;
    }
}
