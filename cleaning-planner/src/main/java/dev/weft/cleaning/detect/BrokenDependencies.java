package dev.weft.cleaning.detect;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.Dependencies.DEPENDENT;
import static dev.weft.cleaning.detect.Dependencies.GROUP;
import static dev.weft.cleaning.detect.Dependencies.byDependent;
import static dev.weft.cleaning.detect.Finding.number;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CASE;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.source.Column;
import dev.weft.cleaning.detect.Dependencies.Dependent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Finds cells that break a discovered dependency. Where most rows of a group agree, the others take the blame and the
 * majority's value is suggested. Where no value has a majority, all are doubted a little and nothing is suggested.
 */
public final class BrokenDependencies implements Detector {
    /** How far a dissenter is doubted when it looks like the majority's value, mistyped. */
    private static final double MISTYPED = 0.98;

    /** How far any other is, under a dependency with hardly an exception, and under one that is more of a tendency. */
    private static final double AGAINST_RULE = 0.9;

    private static final double AGAINST_TENDENCY = 0.4;
    private static final double AGREEMENT_OF_RULE = 0.97;
    private static final double WITHOUT_MAJORITY = 0.4;

    @Override
    public List<RelNode> detect(Subject table) {
        Dependencies dependencies = new Dependencies(table);
        List<RelNode> findings = new ArrayList<>();
        dependencies.broken().forEach((determinant, dependents) -> {
            RelBuilder b = table.rows();
            dependencies.cells(
                    b, determinant, dependents.stream().map(Dependent::column).toList());
            RelNode cells = b.peek();
            b.push(dissent(table.runner().builder().push(cells)))
                    .join(JoinRelType.INNER, DEPENDENT, GROUP, Finding.VALUE);
            findings.add(blame(b, determinant, dependents).forEachRow(b));
        });
        return findings;
    }

    /** Each value that lacks a majority in its group, with the group's size, top count and majority value if any. */
    private static RelNode dissent(RelBuilder b) {
        b.aggregate(b.groupKey(DEPENDENT, GROUP, Finding.VALUE), b.count().as("n"));
        b.projectPlus(
                b.alias(Expressions.cast(inGroup(b, b.sum(b.field("n"))), DataType.BIGINT), "size"),
                b.alias(inGroup(b, b.max(b.field("n"))), "top"));
        b.filter(call("<", b.field("n"), b.field("size")));
        RexNode isMajority = call(">", call("*", b.field("n"), Literals.integer(2)), b.field("size"));
        RexNode ifMajority = b.call(CASE, isMajority, b.field(Finding.VALUE), Finding.NO_SUGGESTION);
        b.projectPlus(b.alias(inGroup(b, b.max(ifMajority)), "majority"));
        return b.filter(b.not(isMajority)).build();
    }

    private static RexNode inGroup(RelBuilder b, RelBuilder.AggCall aggregate) {
        return aggregate
                .over()
                .partitionBy(b.field(DEPENDENT), b.field(GROUP))
                .rowsUnbounded()
                .toRex();
    }

    private static Finding blame(RelBuilder b, Column determinant, List<Dependent> dependents) {
        RexNode value = b.field(Finding.VALUE);
        RexNode majority = b.field("majority");
        RexNode column = each(b, dependents, it -> Literals.text(it.column().name()));
        RexNode isText = each(b, dependents, it -> b.literal(it.column().type().equals(DataType.TEXT)));
        RexNode trust = each(
                b, dependents, it -> number(it.agreement() >= AGREEMENT_OF_RULE ? AGAINST_RULE : AGAINST_TENDENCY));
        RexNode share = call("/", Expressions.cast(b.field("top"), DataType.DOUBLE), b.field("size"));
        RexNode error = b.call(
                CASE,
                b.isNull(majority),
                call("*", trust, number(WITHOUT_MAJORITY)),
                b.and(isText, Spelling.isNear(b, value, majority)),
                call("*", share, number(MISTYPED)),
                isFaction(b),
                call("*", share, number(AGAINST_TENDENCY)),
                call("*", share, trust));
        RexNode rows =
                Finding.sentence(b.field("size"), " rows with " + determinant.name() + " '", b.field(GROUP), "'");
        RexNode why = b.call(
                CASE,
                b.isNull(majority),
                Finding.sentence("the ", rows, " disagree on ", column),
                Finding.sentence(b.field("top"), " of the ", rows, " have '", majority, "'"));
        return new Finding(column, value, error, why, majority);
    }

    /** Slips scatter. Several rows that dissent alike, and make up a tenth of their group, more likely mean it. */
    private static RexNode isFaction(RelBuilder b) {
        return b.and(
                call(">", b.field("n"), Literals.integer(1)),
                call(">=", call("*", b.field("n"), Literals.integer(10)), b.field("size")));
    }

    private static RexNode each(RelBuilder b, List<Dependent> dependents, Function<Dependent, RexNode> choice) {
        return byDependent(b, dependents.stream().map(choice).toList());
    }
}
