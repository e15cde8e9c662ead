package dev.weft.cleaning.learn;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.detect.ScoreFields.COLUMN;
import static dev.weft.cleaning.detect.ScoreFields.CONFIDENCE;
import static dev.weft.cleaning.detect.ScoreFields.ERROR;
import static dev.weft.cleaning.detect.ScoreFields.KEY;
import static dev.weft.cleaning.detect.ScoreFields.KIND;
import static dev.weft.cleaning.detect.ScoreFields.LEAST_STORED;
import static dev.weft.cleaning.detect.ScoreFields.OCCURRENCE;
import static dev.weft.cleaning.detect.ScoreFields.STORED;
import static dev.weft.cleaning.detect.ScoreFields.SUGGESTION;
import static dev.weft.cleaning.detect.ScoreFields.VALUE;
import static dev.weft.cleaning.detect.ScoreFields.WHY;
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
import java.util.Collections;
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
 * Revises a table's scores by its answers. Each column is streamed past its lessons, so memory does not grow with the
 * table. In a large table the engine counts the cells that nothing tells apart, and forms one opinion of them all.
 */
public final class Teaching {
    /** A larger group is judged in parts of this size. */
    private static final int LARGEST_GROUP = 10_000;

    private static final List<String> SAID = List.of(ERROR, WHY, SUGGESTION, CONFIDENCE, KIND);

    /** The fields of {@link #cells} that a lesson goes by: value, group, witness and source. */
    private static final List<Integer> TRAITS = List.of(2, 3, 4, 5);

    private static final int FIRST_SAID = 6;

    private final PlanRunner runner;
    private final AnsweredTable table;

    public Teaching(PlanRunner runner, AnsweredTable table) {
        this.runner = runner;
        this.table = table;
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
            b.push(revise(column, teachers.get(column), now));
        }
        return b.union(true, teachers.size()).build();
    }

    private RelNode revise(int column, ColumnTeacher teacher, RelNode doubted) {
        RelBuilder b = teacher.findsMore() ? cells(column, teacher, doubted) : doubtedCells(column, doubted);
        if (!table.isLarge() || !teacher.findsMore()) {
            b.projectPlus(Literals.of(1L, DataType.BIGINT));
            return judged(column, teacher, b, STORED);
        }
        RelNode cells = namingOnlyMarked(b);
        b.push(cells).project(b.fields().subList(0, FIRST_SAID + SAID.size()));
        b.aggregate(b.groupKey(b.fields()), b.count());
        List<Field> withTraits = new ArrayList<>(STORED);
        TRAITS.forEach(trait -> withTraits.add(new Field("trait" + trait, DataType.TEXT)));
        return spread(judged(column, teacher, b, withTraits), cells);
    }

    /** Takes {@link #cells}, each followed by its number of rows, and holds the first of the fields of their scores. */
    private RelNode judged(int column, ColumnTeacher teacher, RelBuilder cells, List<Field> kept) {
        if (teacher.determinant().isPresent()) {
            cells.sort(3, 0, 1, 2, 4, 5);
        }
        try (Rows rows = runner.run(cells.build())) {
            Iterator<List<@Nullable Object>> scores = Iterators.concat(Iterators.transform(
                    groups(rows, column),
                    group -> scores(column, group, teacher).iterator()));
            return runner.hold(Rows.of(kept, () -> Iterators.transform(scores, it -> it.subList(0, kept.size()))));
        }
    }

    /** Moves key and occurrence to the end. They also stay in front where a cell has a finding or its row an answer. */
    private RelNode namingOnlyMarked(RelBuilder b) {
        int width = b.fields().size();
        b.push(table.answeredKeys()).join(JoinRelType.LEFT, call("=", b.field(2, 0, 0), b.field(2, 1, 0)));
        RexNode isMarked = b.or(b.isNotNull(b.field(FIRST_SAID)), b.isNotNull(b.field(width)));
        List<RexNode> wanted = new ArrayList<>(b.fields().subList(0, width));
        for (int name = 0; name < 2; name++) {
            wanted.add(wanted.set(name, call("case", isMarked, b.field(name), Literals.untypedNull())));
        }
        return b.project(wanted).build();
    }

    /** Gives each score without a key to all the cells that it stands for. */
    private RelNode spread(RelNode scores, RelNode cells) {
        RelBuilder b = runner.builder().push(scores);
        RelNode named = b.filter(b.isNotNull(b.field(0)))
                .project(b.fields().subList(0, STORED.size()))
                .build();
        RelNode shared = runner.hold(b.push(scores).filter(b.isNull(b.field(0))).build());
        if (runner.count(shared) == 0) {
            return named;
        }
        int name = FIRST_SAID + SAID.size();
        b.push(cells).filter(b.isNull(b.field(0)));
        b.project(b.field(name), b.field(name + 1), call("fingerprint", b.fields(TRAITS)));
        b.push(shared);
        List<RexNode> own = new ArrayList<>(b.fields().subList(2, STORED.size()));
        own.add(call("fingerprint", b.fields().subList(STORED.size(), b.fields().size())));
        b.project(own).join(JoinRelType.INNER, call("=", b.field(2, 0, 2), b.field(2, 1, own.size() - 1)));
        b.projectExcept(b.field(2), b.field(STORED.size() + 1));
        // Fetched by itself, or the other scores would travel to a cluster only to come back.
        RelNode found = runner.hold(
                runner.run(b.rename(named.getRowType().getFieldNames()).build()));
        return b.push(named).push(found).union(true).build();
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

    /** Key, occurrence, value, group, witness, source, and what the detectors {@link #SAID}. */
    private RelBuilder cells(int column, ColumnTeacher teacher, RelNode doubted) {
        RelBuilder b =
                table.texts(List.of(Optional.of(column), teacher.determinant(), teacher.witness(), teacher.donor()));
        int width = b.fields().size();
        join(b, doubted, column);
        List<RexNode> wanted = new ArrayList<>(b.fields().subList(0, width));
        wanted.addAll(b.fields().subList(width + 2, b.fields().size()));
        b.project(wanted);
        if (teacher.determinant().isEmpty()) {
            return b;
        }
        join(b, doubted, teacher.determinant().get());
        RexNode isMisplaced = call(">", b.field(wanted.size() + 2), real(0.5));
        List<RexNode> placed = new ArrayList<>(b.fields().subList(0, wanted.size()));
        placed.set(3, call("case", isMisplaced, NO_TEXT, b.field(3)));
        return b.project(placed);
    }

    /** Those {@link #cells} that have a finding, for a teacher that looks at no other column. The table is not read. */
    private RelBuilder doubtedCells(int column, RelNode doubted) {
        RelBuilder b = inColumn(runner.builder().push(doubted), column);
        List<RexNode> wanted = new ArrayList<>(b.fields(List.of(KEY, OCCURRENCE, VALUE)));
        wanted.addAll(Collections.nCopies(TRAITS.size() - 1, NO_TEXT));
        wanted.addAll(b.fields(SAID));
        return b.project(wanted);
    }

    private RelBuilder inColumn(RelBuilder b, int column) {
        return b.filter(b.equals(b.field(COLUMN), Literals.text(table.names().get(column))));
    }

    private void join(RelBuilder b, RelNode doubted, int column) {
        inColumn(b.push(doubted), column);
        List<RexNode> wanted = new ArrayList<>(b.fields(List.of(KEY, OCCURRENCE)));
        wanted.addAll(b.fields(SAID));
        b.project(wanted)
                .join(
                        JoinRelType.LEFT,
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
        String key = text(rows, 0);
        long occurrence = rows.get(1) instanceof Long given ? given : 0;
        return new Cell(
                key,
                occurrence,
                (Long) requireNonNull(rows.get(FIRST_SAID + SAID.size())),
                text(rows, 2),
                text(rows, 3),
                text(rows, 4),
                text(rows, 5),
                key == null ? null : table.answer(key, occurrence, column),
                said(rows, FIRST_SAID),
                kind(rows, FIRST_SAID));
    }

    private static Opinion said(Rows rows, int first) {
        if (!(rows.get(first) instanceof Double error)) {
            return Opinion.NONE;
        }
        double confidence = rows.get(first + 3) instanceof Double given ? given : 0;
        return new Opinion(error, requireNonNull(text(rows, first + 1)), text(rows, first + 2), confidence);
    }

    private static Finding.@Nullable Kind kind(Rows rows, int first) {
        String name = text(rows, first + 4);
        return name == null ? null : Finding.Kind.valueOf(name);
    }

    private static @Nullable String text(Rows rows, int place) {
        return (String) rows.get(place);
    }

    /** Rows of the fields of a doubted cell, and then its {@link #TRAITS}. */
    private List<List<@Nullable Object>> scores(int column, List<Cell> group, ColumnTeacher teacher) {
        List<Opinion> opinions = teacher.judge(group);
        List<List<@Nullable Object>> scores = new ArrayList<>();
        for (int i = 0; i < group.size(); i++) {
            Cell cell = group.get(i);
            Opinion opinion = opinions.get(i);
            if (cell.answer() == null && opinion.error() >= LEAST_STORED) {
                boolean suggests = opinion.confidence() >= LEAST_STORED;
                scores.add(Arrays.asList(
                        cell.key(),
                        cell.occurrence(),
                        table.names().get(column),
                        cell.value(),
                        rounded(opinion.error()),
                        opinion.why(),
                        suggests ? opinion.suggestion() : null,
                        suggests ? rounded(opinion.confidence()) : null,
                        cell.value(),
                        cell.group(),
                        cell.witness(),
                        cell.source()));
            }
        }
        return scores;
    }

    private static double rounded(double chance) {
        return Math.min(9_999, Math.round(1e4 * chance)) / 1e4;
    }
}
