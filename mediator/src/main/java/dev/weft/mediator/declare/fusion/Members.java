package dev.weft.mediator.declare.fusion;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.fuse.Fusion;
import dev.weft.cleaning.match.Match;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.match.MatchDeclaration;
import dev.weft.mediator.declare.match.MatchInput;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The rows that go into a fusion, with the fields that {@link Fusion} describes.
 *
 * @param names those of the fused columns
 */
record Members(
        RelNode plan,
        List<String> names,
        List<Side> sides,
        ImmutableBitSet answered,
        ImmutableBitSet equal,
        boolean byEquality) {
    /** What is known of each row, as terms on some plan. */
    private record Marks(RexNode source, RexNode row, RexNode name, RexNode cluster, List<RexNode> order) {}

    /** The rows of one relation, of which those with equal keys are a cluster. A row with NULL in a key is alone. */
    static Members equalIn(MatchInput input, List<Phrase> keys, Optional<Phrase> source, Binding binding) {
        RelBuilder b = Plans.on(input.withIds(binding));
        RelDataType row = binding.rows(input.relation()).getRowType();
        int width = row.getFieldCount();
        List<RexNode> terms =
                keys.stream().map(key -> term(key, input.alias(), row, binding)).toList();
        RexNode isKnown =
                call("and", terms.stream().map(key -> call("is not null", key)).toList());
        RexNode together = call("row_text", terms.stream().map(Fusion::identity).toList());
        RexNode id = b.field(width);
        Side side = new Side(
                input.alias(),
                input.table(binding),
                input.rowKey(binding),
                row.getFieldNames(),
                ImmutableBitSet.range(width).asList());
        Marks marks = new Marks(
                Literals.text(input.alias()),
                text(id),
                text(id),
                call("case", isKnown, together, Literals.untypedNull()),
                List.of(id));
        ImmutableBitSet equal = ImmutableBitSet.of(terms.stream()
                .filter(RexInputRef.class::isInstance)
                .map(key -> ((RexInputRef) key).getIndex())
                .toList());
        return of(b, b.fields().subList(0, width), side.columns(), List.of(side), marks, equal, true, source, binding);
    }

    /** The rows of a match's inputs. Columns of the same name in two inputs are one. */
    static Members matched(MatchDeclaration matching, Optional<Phrase> source, Binding binding, Binding own) {
        Match match = matching.match(binding);
        RelBuilder b = Plans.on(match.clusters());
        List<String> names = new ArrayList<>();
        List<RexNode> values = new ArrayList<>();
        List<Side> sides = new ArrayList<>();
        int field = Match.FIRST_COLUMN;
        for (RelNode input : match.inputs()) {
            List<String> all = input.getRowType().getFieldNames();
            List<String> columns = all.subList(0, all.size() - 1);
            List<String> earlier = List.copyOf(names);
            List<Integer> places = new ArrayList<>();
            for (String column : columns) {
                int place = new Name(column, false)
                        .among(earlier).stream()
                                .map(names::indexOf)
                                .filter(at -> !places.contains(at))
                                .findFirst()
                                .orElse(names.size());
                RexNode value = b.field(field++);
                if (place == names.size()) {
                    names.add(column);
                    values.add(value);
                } else {
                    values.set(place, either(values.get(place), value));
                }
                places.add(place);
            }
            MatchInput named = matching.sides().inputs(binding).get(sides.size());
            sides.add(new Side(named.alias(), named.table(binding), named.rowKey(binding), columns, places));
        }
        RexNode isRight = call("=", b.field(Match.SIDE), Literals.text(Match.SIDES.get(1)));
        RexNode first = Literals.text(sides.get(0).alias());
        RexNode cluster = text(b.field(Match.CLUSTER_ID));
        Marks marks = new Marks(
                sides.size() == 1
                        ? first
                        : call("case", isRight, Literals.text(sides.get(1).alias()), first),
                text(b.field(Match.ROW_ID)),
                cluster,
                call("case", call(">", b.field(Match.SIZE), Literals.integer(1)), cluster, Literals.untypedNull()),
                List.of(isRight, b.field(Match.ROW_ID)));
        ImmutableBitSet equal = ImmutableBitSet.of(match.sharedColumns().stream()
                .filter(each -> sides.size() == 1
                        || each.get(0).equals(sides.get(1).places().get(each.get(1))))
                .map(each -> each.get(0))
                .toList());
        return of(b, values, names, sides, marks, equal, false, source, own);
    }

    /** The one of two values that is not NULL. It is text if they have no other type in common. */
    static RexNode either(RexNode one, RexNode other) {
        return meet(one, other) ? call("coalesce", one, other) : call("coalesce", text(one), text(other));
    }

    static boolean meet(RexNode one, RexNode other) {
        return CommonType.of(List.of(one.getType(), other.getType())).isPresent();
    }

    private static Members of(
            RelBuilder b,
            List<RexNode> values,
            List<String> names,
            List<Side> sides,
            Marks marks,
            ImmutableBitSet equal,
            boolean byEquality,
            Optional<Phrase> source,
            Binding binding) {
        List<RexNode> answered = IntStream.range(0, names.size())
                .mapToObj(column -> isAnswered(column, sides, marks, binding))
                .toList();
        List<RexNode> fields = new ArrayList<>(values);
        fields.addAll(answered);
        RexNode from = source.map(phrase -> source(phrase, values, names, sides, binding))
                .orElse(marks.source());
        fields.addAll(List.of(from, marks.row(), marks.name(), marks.cluster()));
        source.ifPresent(named -> fields.add(from));
        fields.addAll(marks.order());
        return new Members(
                b.project(fields, names, true).build(),
                List.copyOf(names),
                sides,
                ImmutableBitSet.of(IntStream.range(0, names.size())
                        .filter(at -> !answered.get(at).isAlwaysFalse())
                        .toArray()),
                ImmutableBitSet.of(equal.asList().stream()
                        .filter(at -> isSpeltOneWay(values.get(at).getType()))
                        .toList()),
                byEquality);
    }

    /** Whether no condition can tell equal values apart, as a cast to text can 1 and 1.0 among misfits. */
    private static boolean isSpeltOneWay(RelDataType type) {
        return Types.asMostly(type).isEmpty()
                && switch (Types.of(type).kind()) {
                    case REAL, DOUBLE, INTERVAL, JSON, ARRAY -> false;
                    default -> true;
                };
    }

    private static RexNode source(
            Phrase source, List<RexNode> values, List<String> names, List<Side> sides, Binding binding) {
        if (sides.size() > 1) {
            throw source.error(
                    "With two inputs, the sources are " + sides.get(0).alias() + " and "
                            + sides.get(1).alias() + ". SOURCE is for one input whose rows come from several.");
        }
        RelDataType row = Types.FACTORY.createStructType(RexUtil.types(values), names);
        RexNode term = term(source, sides.get(0).alias(), row, binding);
        return text(RexUtil.shift(term, ((RexInputRef) values.get(0)).getIndex()));
    }

    private static RexNode isAnswered(int column, List<Side> sides, Marks marks, Binding binding) {
        List<RexNode> tests = new ArrayList<>();
        for (Side side : sides) {
            List<RexNode> listed = new ArrayList<>(List.of(marks.row()));
            side.answers(binding).stream()
                    .filter(cell -> side.place(cell.column()) == column)
                    .forEach(cell -> listed.add(Literals.text(cell.row())));
            if (listed.size() > 1) {
                tests.add(call(
                        "and", call("=", marks.source(), Literals.text(side.alias())), call(Comparisons.IN, listed)));
            }
        }
        return tests.isEmpty() ? Literals.of(false, DataType.BOOLEAN) : call("or", tests);
    }

    /** A user's expression on one row, which must give the same in every run. */
    static RexNode term(Phrase phrase, String alias, RelDataType row, Binding binding) {
        RexNode term = binding.expression(phrase, List.of(Map.entry(alias, row)));
        if (!RexUtil.isDeterministic(term)) {
            throw phrase.error("A fusion must give the same rows each time, so this cannot be random.");
        }
        return phrase.placing(() -> binding.typed(term, List.of()));
    }

    static RexNode text(RexNode value) {
        return Expressions.cast(value, DataType.TEXT);
    }

    /** The fused columns, as an expression on one member sees them. */
    RelDataType row() {
        return Types.FACTORY.createStructType(
                RexUtil.types(Plans.on(plan).fields().subList(0, names.size())), names);
    }

    /** The same members, with other values in some columns. */
    Members with(RelNode changed, List<Integer> columns) {
        return new Members(changed, names, sides, answered, equal.except(ImmutableBitSet.of(columns)), false);
    }
}
