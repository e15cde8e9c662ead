package dev.weft.mediator.declare.match;

import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.match.Match;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** The {@code ON} clause of a match: where the left and the right row of a pair come from. */
public record Sides(MatchInput left, MatchInput right) {
    /** Parses what follows the first input. */
    static Sides parse(MatchInput left, Clauses clauses) {
        MatchInput right =
                clauses.accept(",") ? MatchInput.parse(clauses, "b") : new MatchInput(left.relation(), "b", List.of());
        if (left.alias().equalsIgnoreCase(right.alias())) {
            throw left.relation()
                    .error("Both rows of a pair would be called " + left.alias()
                            + ". They are a and b unless you name them.");
        }
        return new Sides(left, right);
    }

    /** One relation that is named twice, as in a join with itself, is one input. */
    public List<MatchInput> inputs(Binding binding) {
        if (!left.isSame(right, binding)) {
            return List.of(left, right);
        }
        List<List<String>> keys = Stream.of(left, right)
                .map(side -> side.key().stream().map(Phrase::text).toList())
                .filter(key -> !key.isEmpty())
                .distinct()
                .toList();
        if (keys.size() > 1) {
            throw right.key().get(0).error("Both sides are the same rows, so they take one KEY.");
        }
        return List.of(left.key().isEmpty() && !right.key().isEmpty() ? right : left);
    }

    List<RelNode> withIds(Binding binding) {
        return inputs(binding).stream().map(input -> input.withIds(binding)).toList();
    }

    /** The name and the columns of each row of a pair. */
    List<Map.Entry<String, RelDataType>> rows(Binding binding) {
        return Stream.of(left, right)
                .map(side ->
                        Map.entry(side.alias(), binding.rows(side.relation()).getRowType()))
                .toList();
    }

    /** A match's pairs, alone or with the columns of both rows. */
    RelNode pairs(RelNode pairs, boolean withColumns, Binding binding) {
        RelBuilder b = Plans.on(pairs);
        List<MatchInput> inputs = inputs(binding);
        List<RexNode> fields = new ArrayList<>(b.fields().subList(0, Match.FIRST_PAIR_COLUMN));
        int field = Match.FIRST_PAIR_COLUMN;
        for (int side = 0; side < 2 && withColumns; side++) {
            MatchInput input = inputs.get(side % inputs.size());
            for (String column : binding.rows(input.relation()).getRowType().getFieldNames()) {
                // Most often the key, and then left_id says the same.
                if (!column.equals("id") || !input.rowKey(binding).columns().equals(List.of("id"))) {
                    fields.add(b.field(field));
                }
                field++;
            }
        }
        return b.project(fields).build();
    }
}
