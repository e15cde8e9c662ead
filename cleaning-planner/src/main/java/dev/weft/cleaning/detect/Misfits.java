package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import java.util.HashMap;
import java.util.Map;

/** Finds the few values that are not what nearly all of their column is: numbers, dates, or of a semantic type. */
final class Misfits implements Detector {
    private static final double NOT_A_NUMBER = 0.95;

    /** A type does not know every right spelling, so this is less sure than that a word is no number. */
    private static final double NOT_OF_TYPE = 0.9;

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        DataType usual = column.column().mostly();
        SemanticType type = column.type();
        for (Census.Value value : column.values()) {
            if (usual != null && Double.isNaN(Outliers.position(usual, value.text()))) {
                found.put(value.text(), misfit(NOT_A_NUMBER, usual.isNumber() ? "number" : "date"));
            } else if (type != null && TypeInference.isMisfit(type, value.text())) {
                found.put(value.text(), misfit(NOT_OF_TYPE, "valid " + type.name()));
            }
        }
        return found;
    }

    private static Finding misfit(double error, String expected) {
        return new Finding(Finding.Kind.MISFIT, error, "not a " + expected + ", unlike nearly all of its column");
    }
}
