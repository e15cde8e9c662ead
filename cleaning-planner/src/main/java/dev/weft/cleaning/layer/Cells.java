package dev.weft.cleaning.layer;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.algebra.Scalars.differ;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.typed;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows while layers are put over them. The plan on the {@link #builder} begins with the stored columns and
 * only ever gains fields, so an expression that was made on it stays valid.
 */
public final class Cells {

    private final PlanRunner runner;
    private final RelBuilder b;
    private final Corrections corrections;
    private final RelNode stored;
    private final List<RexNode> values = new ArrayList<>();
    private final Map<Integer, RexNode> confidences = new HashMap<>();
    private final Map<Integer, Integer> joinedAnswers = new HashMap<>();
    private final List<RexNode> changes = new ArrayList<>();
    private @Nullable RexNode occurrence;

    /** Takes stored rows, of which it will give the columns the types that the corrections leave them. */
    Cells(PlanRunner runner, RelNode stored, Corrections corrections) {
        this.runner = runner;
        this.b = Plans.on(stored);
        this.corrections = corrections;
        this.stored = stored;
        for (var field : SourceTable.rowType(corrections.schema()).getFieldList()) {
            RexNode cell = b.field(field.getIndex());
            // A cell that the column's new type cannot hold is one that a correction replaces.
            values.add(
                    Types.same(cell.getType(), field.getType())
                            ? cell
                            : typed(Expressions.tryCast(cell, Types.of(field.getType())), field.getType()));
        }
    }

    public PlanRunner runner() {
        return runner;
    }

    TableSchema schema() {
        return corrections.schema();
    }

    /** Has the rows on top. A layer may add fields to them, by projecting or by a left join that multiplies no row. */
    public RelBuilder builder() {
        return b;
    }

    /** Each column's value as the layers so far leave it. */
    public List<RexNode> values() {
        return List.copyOf(values);
    }

    /** An expression on the table's columns, restated on their {@link #values}. */
    public RexNode over(RexNode term) {
        return term.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return values.get(column.getIndex());
            }
        });
    }

    /** The condition in a form that a store may be able to test. It reads short lists from other tables now. */
    public RexNode forStore(RexNode condition) {
        return Conditions.withLists(condition, runner);
    }

    /** Makes a field of an expression, so that it is worked out once however often it is used. */
    public RexNode field(RexNode term) {
        if (!(term instanceof RexCall)) {
            return term;
        }
        RelNode rows = b.build();
        List<RexNode> fields = new ArrayList<>(Plans.on(rows).fields());
        fields.add(term);
        // Not through the builder, which would write the expression out again in each later one.
        b.push(Plans.project(rows, fields));
        return b.field(fields.size() - 1);
    }

    /** A {@link #field} that says whether a condition is true. It is never NULL. */
    public RexNode condition(RexNode term) {
        return field(call("coalesce", term, FALSE));
    }

    /** A plan of its own with some expressions on the rows so far, and only the layers that they depend on. */
    public RelNode select(List<RexNode> terms) {
        RelNode rows = new Excerpt(stored).of(b.peek(), RelOptUtil.InputFinder.bits(terms, null));
        return Plans.project(rows, terms);
    }

    /** The parts of a key, from the stored values. */
    public List<RexNode> parts(RowKey key) {
        return key.parts(Plans.on(stored));
    }

    /** The number that tells identical rows apart under a fingerprint, and else 1. All who ask get the same numbers. */
    public RexNode occurrence(RowKey key) {
        if (!key.isFingerprint()) {
            return Literals.of(1L, DataType.BIGINT);
        }
        if (occurrence == null) {
            occurrence = field(Windows.rowNumber(b, parts(key), List.of()));
        }
        return occurrence;
    }

    /** Whether the user answered a cell. Never NULL. */
    public RexNode isAnswered(int column) {
        return answersOf(column).isEmpty() ? FALSE : call("is not null", b.field(joinAnswers(column)));
    }

    /**
     * Changes a cell where a condition is true, unless the user answered it.
     *
     * @param value of the column's type, or text that reads as it
     * @param confidence the chance that the new value is right
     */
    public void set(int column, RexNode where, RexNode value, RexNode confidence) {
        RexNode answered = isAnswered(column);
        RexNode changed = condition(answered.isAlwaysFalse() ? where : call("and", call("not", answered), where));
        confidences.put(column, call("case", changed, real(confidence), confidence(column)));
        replace(column, changed, value);
    }

    /** Lowers a cell's {@link #confidence} to a chance where a condition is true, unless the user answered it. */
    public void flag(int column, RexNode where, double chance) {
        RexNode flagged = call("and", call("not", isAnswered(column)), where);
        RexNode lowered = call("case", flagged, real(chance), Literals.untypedNull());
        confidences.put(column, call("least", confidence(column), lowered));
    }

    /** The chance that a cell is right by its last repair and later flags, or NULL if it had neither. */
    RexNode confidence(int column) {
        return confidences.getOrDefault(column, Literals.of(null, DataType.DOUBLE));
    }

    /** Removes the rows of which a condition is true, but none in which the user answered a cell. */
    public void remove(RexNode where) {
        List<RexNode> kept = new ArrayList<>(
                List.of(Untouched.unlessFalse(call("not", where)).untouched()));
        IntStream.range(0, values.size())
                .mapToObj(this::isAnswered)
                .filter(answered -> !answered.isAlwaysFalse())
                .forEach(kept::add);
        RexNode stays = call("or", kept);
        // A later condition may be tested first, and must not fail on a misfit that is removed.
        for (int column = 0; column < values.size(); column++) {
            if (Types.asMostly(values.get(column).getType()).isPresent()) {
                RexNode text = asText(values.get(column));
                values.set(
                        column,
                        typed(
                                call("case", stays, text, NO_TEXT),
                                values.get(column).getType()));
            }
        }
        b.filter(stays);
    }

    /** Puts the user's corrections into a column, where its cells still hold what the source did. */
    void correct(int column) {
        int first = joinAnswers(column);
        replace(column, call("is not null", b.field(first)), b.field(first + CellAnswer.FIELDS.size() - 1));
    }

    /** For each replacement so far, whether it changed a row's cell. */
    List<RexNode> changes() {
        return List.copyOf(changes);
    }

    private void replace(int column, RexNode where, RexNode value) {
        RexNode old = values.get(column);
        DataType type = Types.of(old.getType());
        RexNode plain = Expressions.cast(old, type);
        RexNode now = field(typed(call("case", where, Expressions.tryCast(value, type), plain), old.getType()));
        changes.add(differ(asText(now), asText(old)));
        values.set(column, now);
    }

    private List<CellAnswer> answersOf(int column) {
        String name = schema().columns().get(column).name();
        return corrections.holding().stream()
                .filter(cell -> cell.column().equals(name))
                .toList();
    }

    /** Returns the place of the first field of {@link CellAnswer#FIELDS}. */
    private int joinAnswers(int column) {
        return joinedAnswers.computeIfAbsent(column, unused -> {
            RowKey key = corrections.key();
            RexNode number = occurrence(key);
            int first = b.fields().size();
            b.push(runner.hold(CellAnswer.rows(answersOf(column), key)));
            b.join(
                    JoinRelType.LEFT,
                    call("=", RowKey.written(parts(key)), b.field(2, 1, 0)),
                    call("=", number, b.field(2, 1, 1)),
                    call("is not distinct from", asText(Plans.on(stored).field(column)), b.field(2, 1, 3)));
            return first;
        });
    }

    RelNode stored() {
        return stored;
    }
}
