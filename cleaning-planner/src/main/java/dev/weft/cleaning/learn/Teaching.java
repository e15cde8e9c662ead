package dev.weft.cleaning.learn;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.Finding.COLUMN;
import static dev.weft.cleaning.detect.Finding.CONFIDENCE;
import static dev.weft.cleaning.detect.Finding.ERROR;
import static dev.weft.cleaning.detect.Finding.KEY;
import static dev.weft.cleaning.detect.Finding.KIND;
import static dev.weft.cleaning.detect.Finding.OCCURRENCE;
import static dev.weft.cleaning.detect.Finding.SUGGESTION;
import static dev.weft.cleaning.detect.Finding.WHY;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.detect.Finding;
import dev.weft.cleaning.learn.ColumnTeacher.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Revises a table's scores by its answers. The table is read once to learn, and each column is then streamed past its
 * lessons, so memory does not grow with the table.
 */
public final class Teaching {
    /** A larger group is judged in parts of this size. */
    private static final int LARGEST_GROUP = 10_000;

    private static final double LEAST_STORED = 0.05;

    private static final List<String> SAID = List.of(ERROR, WHY, SUGGESTION, CONFIDENCE, KIND);

    private final PlanRunner runner;
    private final AnsweredTable table;
    private final List<Field> fields;

    /** @param fields those of a doubted cell */
    public Teaching(PlanRunner runner, AnsweredTable table, List<Field> fields) {
        this.runner = runner;
        this.table = table;
        this.fields = fields;
    }

    /**
     * The doubted cells once the answers are taken into account. Answered ones are left out.
     *
     * @param before what the detectors doubt in the table as it is stored
     * @param now what they doubt in the corrected table
     */
    public RelNode revise(RelNode before, RelNode now) {
        List<ColumnTeacher> teachers = ColumnTeacher.of(table.names(), table.study(), reliability(before));
        RelBuilder b = runner.builder();
        for (int column = 0; column < teachers.size(); column++) {
            ColumnTeacher teacher = teachers.get(column);
            int place = column;
            try (Rows rows = runner.run(cells(column, teacher, now))) {
                Iterator<List<Cell>> groups = groups(rows, column);
                Iterable<List<@Nullable Object>> scores = () -> Iterators.concat(Iterators.transform(
                        groups, group -> scores(place, group, teacher).iterator()));
                b.push(runner.hold(Rows.of(fields, scores)));
            }
        }
        return b.union(true, teachers.size()).build();
    }

    private Reliability reliability(RelNode before) {
        Reliability reliability = new Reliability();
        RelBuilder b = table.answeredAmong(before);
        List<RexNode> wanted = new ArrayList<>(b.fields(List.of(KEY, OCCURRENCE, COLUMN)));
        wanted.addAll(b.fields(SAID));
        try (Rows rows = runner.run(b.project(wanted).sort(0, 1, 2).build())) {
            while (rows.next()) {
                int column = table.names().indexOf(text(rows, 2));
                Example answer =
                        table.answer(requireNonNull(text(rows, 0)), (Long) requireNonNull(rows.get(1)), column);
                if (answer != null) {
                    reliability.add(column, requireNonNull(kind(rows, 3)), said(rows, 3), answer);
                }
            }
        }
        return reliability;
    }

    /** Key, occurrence, value, group, witness, source, and what the detectors {@link #SAID}; a group's rows together. */
    private RelNode cells(int column, ColumnTeacher teacher, RelNode doubted) {
        RelBuilder b =
                table.texts(List.of(Optional.of(column), teacher.determinant(), teacher.witness(), teacher.donor()));
        int width = b.fields().size();
        join(b, doubted, column, teacher.findsMore() ? JoinRelType.LEFT : JoinRelType.INNER);
        List<RexNode> wanted = new ArrayList<>(b.fields().subList(0, width));
        wanted.addAll(b.fields().subList(width + 2, b.fields().size()));
        b.project(wanted);
        if (teacher.determinant().isEmpty()) {
            return b.build();
        }
        join(b, doubted, teacher.determinant().get(), JoinRelType.LEFT);
        RexNode isMisplaced = call(">", b.field(wanted.size() + 2), Literals.of(0.5, DataType.DOUBLE));
        List<RexNode> placed = new ArrayList<>(b.fields().subList(0, wanted.size()));
        placed.set(3, call("case", isMisplaced, Literals.of(null, DataType.TEXT), b.field(3)));
        return b.project(placed).sort(3, 0, 1).build();
    }

    private void join(RelBuilder b, RelNode doubted, int column, JoinRelType type) {
        b.push(doubted)
                .filter(b.equals(b.field(COLUMN), Literals.text(table.names().get(column))));
        List<RexNode> wanted = new ArrayList<>(b.fields(List.of(KEY, OCCURRENCE)));
        wanted.addAll(b.fields(SAID));
        b.project(wanted)
                .join(
                        type,
                        call("=", b.field(2, 0, 0), b.field(2, 1, 0)),
                        call("=", b.field(2, 0, 1), b.field(2, 1, 1)));
    }

    private Iterator<List<Cell>> groups(Rows rows, int column) {
        PeekingIterator<Cell> cells = Iterators.peekingIterator(new AbstractIterator<Cell>() {
            @Override
            protected @Nullable Cell computeNext() {
                return rows.next() ? cell(rows, column) : endOfData();
            }
        });
        return new AbstractIterator<>() {
            @Override
            protected @Nullable List<Cell> computeNext() {
                List<Cell> group = new ArrayList<>();
                while (cells.hasNext()
                        && group.size() < LARGEST_GROUP
                        && (group.isEmpty()
                                || Objects.equals(
                                        group.get(0).group(),
                                        requireNonNull(cells.peek()).group()))) {
                    group.add(cells.next());
                }
                return group.isEmpty() ? endOfData() : group;
            }
        };
    }

    private Cell cell(Rows rows, int column) {
        String key = requireNonNull(text(rows, 0));
        long occurrence = (Long) requireNonNull(rows.get(1));
        return new Cell(
                key,
                occurrence,
                text(rows, 2),
                text(rows, 3),
                text(rows, 4),
                text(rows, 5),
                table.answer(key, occurrence, column),
                said(rows, 6),
                kind(rows, 6));
    }

    private static Verdict said(Rows rows, int first) {
        if (!(rows.get(first) instanceof Double error)) {
            return Verdict.NONE;
        }
        double confidence = rows.get(first + 3) instanceof Double given ? given : 0;
        return new Verdict(error, requireNonNull(text(rows, first + 1)), text(rows, first + 2), confidence);
    }

    private static Finding.@Nullable Kind kind(Rows rows, int first) {
        String name = text(rows, first + 4);
        return name == null ? null : Finding.Kind.valueOf(name);
    }

    private static @Nullable String text(Rows rows, int place) {
        return (String) rows.get(place);
    }

    private List<List<@Nullable Object>> scores(int column, List<Cell> group, ColumnTeacher teacher) {
        List<Verdict> verdicts = teacher.judge(group);
        List<List<@Nullable Object>> scores = new ArrayList<>();
        for (int i = 0; i < group.size(); i++) {
            Cell cell = group.get(i);
            Verdict verdict = verdicts.get(i);
            if (cell.answer() == null && verdict.error() >= LEAST_STORED) {
                boolean suggests = verdict.confidence() >= LEAST_STORED;
                scores.add(Arrays.asList(
                        cell.key(),
                        cell.occurrence(),
                        table.names().get(column),
                        cell.value(),
                        rounded(verdict.error()),
                        verdict.why(),
                        suggests ? verdict.suggestion() : null,
                        suggests ? rounded(verdict.confidence()) : null));
            }
        }
        return scores;
    }

    private static double rounded(double chance) {
        return Math.min(9_999, Math.round(1e4 * chance)) / 1e4;
    }
}
