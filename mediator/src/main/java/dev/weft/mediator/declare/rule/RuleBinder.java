package dev.weft.mediator.declare.rule;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.scrub.Assignment;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Binds the phrases of a rule to its table's columns. Each failure shows its place. */
record RuleBinder(Binding binding, TableSchema schema, String alias) {
    RelDataType row() {
        return SourceTable.rowType(schema);
    }

    RexNode value(Phrase phrase) {
        RexNode value = binding.expression(phrase, List.of(Map.entry(alias, row())));
        if (!RexUtil.isDeterministic(value)) {
            throw phrase.error("A rule must give the same answer each time, so it cannot use random().");
        }
        return phrase.placing(() ->
                binding.typed(value, List.of(Keyed.stored(binding.runner().scan(schema.name())))));
    }

    RexNode condition(Phrase phrase) {
        RexNode value = value(phrase);
        if (!Types.of(value.getType()).equals(DataType.BOOLEAN)) {
            throw phrase.error(
                    "A condition must be true or false, and this is of type " + Types.name(value.getType()) + ".");
        }
        return value;
    }

    int column(Phrase name) {
        if (value(name) instanceof RexInputRef column) {
            return column.getIndex();
        }
        throw name.error("This must be a column of " + schema.name() + ".");
    }

    List<Integer> columns(List<Phrase> names) {
        return names.stream().map(this::column).toList();
    }

    /** A column of numbers, or also of dates and times. */
    int measurable(Phrase name, boolean orTemporal) {
        int column = column(name);
        DataType type = name.placing(
                () -> Types.of(Casts.settled(RexInputRef.of(column, row())).getType()));
        if (!type.isNumber() && !(orTemporal && type.isTemporal())) {
            throw name.error("This must be a column of numbers" + (orTemporal ? " or dates" : "") + ", and is of type "
                    + type + ".");
        }
        return column;
    }

    /** A value for a column. */
    RexNode valueOf(int column, Phrase phrase) {
        RexNode value = value(phrase);
        return phrase.placing(
                () -> Assignment.fitted(value, row().getFieldList().get(column)));
    }
}
