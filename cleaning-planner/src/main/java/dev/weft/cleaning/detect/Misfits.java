package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.source.Column;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Finds the few cells that are not numbers, or not dates, in a column where nearly all are. */
public final class Misfits implements Detector {
    private static final double ERROR = 0.95;

    @Override
    public List<RelNode> detect(Subject table) {
        List<RelNode> findings = new ArrayList<>();
        for (Column column : table.columns()) {
            DataType usual = column.mostly();
            if (usual != null) {
                RelBuilder b = table.rows();
                RexNode value = table.text(b, column);
                b.filter(b.isNotNull(value), b.isNull(Expressions.tryCast(value, usual)));
                findings.add(Finding.misfit(column, value, ERROR, usual.isNumber() ? "number" : "date")
                        .forEachRow(b));
            }
        }
        return findings;
    }
}
