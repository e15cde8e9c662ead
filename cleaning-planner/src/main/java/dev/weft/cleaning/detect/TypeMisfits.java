package dev.weft.cleaning.detect;

import com.google.common.collect.AbstractIterator;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Finds the cells that do not fit their column's semantic type. Each distinct value is tested once. */
public final class TypeMisfits implements Detector {
    /** A type does not know every right spelling, so this is less sure than that a word is no number. */
    private static final double ERROR = 0.9;

    private final Map<String, SemanticType> types;

    /** Takes the type of each column that has one. */
    public TypeMisfits(Map<String, SemanticType> types) {
        this.types = types;
    }

    @Override
    public List<RelNode> detect(Subject table) {
        List<RelNode> findings = new ArrayList<>();
        for (Column column : table.columns()) {
            SemanticType type = types.get(column.name());
            if (type != null) {
                misfits(table, column, type).ifPresent(misfits -> {
                    RelBuilder b = table.rows();
                    RexNode value = table.text(b, column);
                    b.push(misfits).join(JoinRelType.INNER, b.equals(value, b.field(2, 1, 0)));
                    findings.add(Finding.misfit(column, value, ERROR, "valid " + type.name())
                            .forEachRow(b));
                });
            }
        }
        return findings;
    }

    private static Optional<RelNode> misfits(Subject table, Column column, SemanticType type) {
        RelBuilder b = table.rows();
        try (Rows values =
                table.runner().run(b.project(table.text(b, column)).distinct().build())) {
            Iterator<List<String>> misfits = new AbstractIterator<>() {
                @Override
                protected @Nullable List<String> computeNext() {
                    while (values.next()) {
                        if (values.get(0) instanceof String value && TypeInference.isMisfit(type, value)) {
                            return List.of(value);
                        }
                    }
                    return endOfData();
                }
            };
            Iterable<List<String>> once = () -> misfits;
            return misfits.hasNext()
                    ? Optional.of(table.runner().hold(Rows.of(List.of(new Field("misfit", DataType.TEXT)), once)))
                    : Optional.empty();
        }
    }
}
