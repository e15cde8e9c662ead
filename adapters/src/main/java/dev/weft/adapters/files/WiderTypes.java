package dev.weft.adapters.files;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.type.CommonType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds a type that is sure to hold all values of several others, and converts values to it. */
final class WiderTypes {
    private WiderTypes() {}

    static boolean isNested(DataType type) {
        return type.kind() == Kind.ARRAY || type.kind() == Kind.JSON;
    }

    static Optional<DataType> common(List<DataType> types) {
        Optional<DataType> common = Optional.of(types.get(0));
        for (DataType type : types) {
            common = common.flatMap(sofar -> common(sofar, type));
        }
        return common;
    }

    private static Optional<DataType> common(DataType one, DataType other) {
        Set<Kind> kinds = EnumSet.of(one.kind(), other.kind());
        if (one.equals(other)) {
            return Optional.of(one);
        }
        if (one.isInteger() && other.isInteger()) {
            return Optional.of(wholeDigits(one) > wholeDigits(other) ? one : other);
        }
        if (EnumSet.of(Kind.SMALLINT, Kind.INTEGER, Kind.BIGINT, Kind.DECIMAL).containsAll(kinds)) {
            int scale = Math.max(one.scale(), other.scale());
            int precision = Math.max(wholeDigits(one), wholeDigits(other)) + scale;
            boolean trimmed = one.scale() != other.scale() || one.trimmed() || other.trimmed();
            return Optional.of(DataType.decimal(precision, scale, trimmed))
                    .filter(decimal -> precision <= DataType.MAX_PRECISION);
        }
        if (EnumSet.of(Kind.SMALLINT, Kind.INTEGER, Kind.REAL, Kind.DOUBLE).containsAll(kinds)) {
            return Optional.of(DataType.DOUBLE);
        }
        if (kinds.equals(EnumSet.of(Kind.DATE, Kind.TIMESTAMP))) {
            return Optional.of(DataType.TIMESTAMP);
        }
        if (kinds.equals(EnumSet.of(Kind.ARRAY))) {
            return Optional.of(common(one.elementType(), other.elementType())
                    .map(DataType::arrayOf)
                    .orElse(DataType.JSON));
        }
        return isNested(one) && isNested(other) ? Optional.of(DataType.JSON) : Optional.empty();
    }

    private static int wholeDigits(DataType type) {
        return CommonType.asDecimal(type).wholeDigits();
    }

    /** The value as one of a type that holds it. */
    static Object convert(Object value, DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> new BigDecimal(value.toString()).setScale(type.scale());
            case DOUBLE -> ((Number) value).doubleValue();
            case TIMESTAMP -> value instanceof LocalDate date ? date.atStartOfDay() : value;
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .map(element -> element == null ? null : convert(element, type.elementType()))
                                .toList();
            case JSON -> value instanceof List<?> elements ? json(elements) : value;
            default -> value;
        };
    }

    private static String json(List<?> elements) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        elements.forEach(element -> array.addPOJO(
                element instanceof Temporal || element instanceof Interval ? element.toString() : element));
        return array.toString();
    }
}
