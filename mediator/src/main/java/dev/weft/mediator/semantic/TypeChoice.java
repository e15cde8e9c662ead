package dev.weft.mediator.semantic;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.semantic.Clues;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeInference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Chooses the semantic type by which one call compares its operands, where the query does not name it. */
record TypeChoice(PlanRunner runner, ColumnTypes types, String function, List<ValueOrigins> operands) {
    /** The type that the columns have, else that most of their values have, else that the constants show. */
    Optional<SemanticType> find() {
        List<ColumnName> columns = operands.stream()
                .flatMap(origins -> origins.columns().stream())
                .distinct()
                .toList();
        return agreed(columns, column -> types.of(runner, column))
                .or(() -> agreed(columns, column -> types.ofMost(runner, column)))
                .or(() -> ofConstants(columns.isEmpty()));
    }

    private Optional<SemanticType> agreed(
            List<ColumnName> columns, Function<ColumnName, Optional<SemanticType>> typeOf) {
        Map<String, SemanticType> byFamily = new LinkedHashMap<>();
        List<String> findings = new ArrayList<>();
        for (ColumnName column : columns) {
            typeOf.apply(column).ifPresent(type -> {
                byFamily.putIfAbsent(type.family(), type);
                findings.add(column + " is of type " + type.name());
            });
        }
        if (byFamily.size() > 1) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    function + " cannot tell how to compare: " + String.join(", and ", findings)
                            + ". Check the columns, or name the type as the last argument.");
        }
        return byFamily.values().stream().findFirst();
    }

    /** Constants have no name to go by. One may show its type by its shape, or, with no column about, all may share one. */
    private Optional<SemanticType> ofConstants(boolean alone) {
        List<String> constants = operands.stream()
                .flatMap(origins -> origins.constants().stream())
                .map(String::strip)
                .filter(constant -> !constant.isEmpty())
                .toList();
        List<SemanticType> all = types.library().types();
        Optional<SemanticType> evident = all.stream()
                .filter(type -> constants.stream()
                        .anyMatch(constant -> !TypeInference.isMisfit(type, constant)
                                && type.suits(new Clues(List.of(), List.of(constant)))))
                .findFirst();
        return evident.or(() -> all.stream()
                .filter(type -> alone
                        && constants.size() > 1
                        && !constants.stream().allMatch(constant -> constant.matches("\\d{6,9}|\\d{11,}")))
                .filter(type -> constants.stream().noneMatch(constant -> TypeInference.isMisfit(type, constant)))
                .findFirst());
    }
}
