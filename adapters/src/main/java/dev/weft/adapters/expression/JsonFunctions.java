package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.MANY;
import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Functions on JSON. There is one JSON type, so each {@code jsonb_} function is its {@code json_} twin. */
final class JsonFunctions {
    private static final RelDataType JSON = Types.toCalcite(DataType.JSON);

    private JsonFunctions() {}

    static void register(Expressions.Registry registry) {
        registry.define(2, 2, (name, x) -> call("json_text", call("->", x)), "->>");
        registry.define(2, 2, JsonFunctions::path, "#>");
        registry.define(2, 2, (name, x) -> call("json_text", call("#>", x)), "#>>");
        for (String json : List.of("json", "jsonb")) {
            registry.define(1, 1, (name, x) -> toJson(x.get(0)), "to_" + json);
            registry.define(2, MANY, (name, x) -> follow(x.get(0), x.subList(1, x.size())), json + "_extract_path");
            registry.define(
                    2, MANY, (name, x) -> call("json_text", call("json_extract_path", x)), json + "_extract_path_text");
            registry.define(0, MANY, (name, x) -> build("json_build_array", x), json + "_build_array");
            registry.define(0, MANY, JsonFunctions::buildObject, json + "_build_object");
            registry.define(1, 1, (name, x) -> call("unnest", call("json_elements", x)), json + "_array_elements");
            registry.define(
                    1,
                    1,
                    (name, x) -> call("json_text", call("json_array_elements", x)),
                    json + "_array_elements_text");
            registry.define(1, 1, (name, x) -> call("unnest", call("json_keys", x)), json + "_object_keys");
        }
        registry.define(
                1, 1, (name, x) -> call(name.replace("jsonb", "json"), x), "jsonb_typeof", "jsonb_array_length");
    }

    private static RexNode toJson(RexNode value) {
        return typeOf(value).kind() == DataType.Kind.JSON ? value : Function.call("to_json", JSON, List.of(value));
    }

    private static RexNode path(String name, List<RexNode> operands) {
        RexNode steps = Expressions.cast(operands.get(1), DataType.arrayOf(DataType.TEXT));
        if (!steps.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR)) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED, name + " is supported only with a path that is written out.");
        }
        return follow(operands.get(0), ((RexCall) steps).getOperands());
    }

    private static RexNode follow(RexNode json, List<RexNode> steps) {
        RexNode reached = json;
        for (RexNode step : steps) {
            reached = call("json_step", reached, step);
        }
        return reached;
    }

    private static RexNode buildObject(String name, List<RexNode> operands) {
        if (operands.size() % 2 != 0) {
            throw new WeftException(ErrorCode.INVALID_QUERY, name + " takes keys and values in pairs.");
        }
        List<RexNode> pairs = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            pairs.add(i % 2 == 0 ? Expressions.cast(operands.get(i), DataType.TEXT) : toJson(operands.get(i)));
        }
        return Function.call("json_build_object", JSON, pairs);
    }

    private static RexNode build(String name, List<RexNode> values) {
        return Function.call(
                name, JSON, values.stream().map(JsonFunctions::toJson).toList());
    }

    /** {@code json @> wanted}. The engine's own test looks at every depth, so this one walks the constant. */
    static RexNode contains(RexNode json, RexNode wanted) {
        try {
            JsonNode pattern = new ObjectMapper().readTree(Expressions.constantText("@> on JSON", wanted));
            RexNode found = contains(json, pattern);
            if (pattern.isValueNode()) {
                found = call("or", found, call("json_has_element", json, literal(pattern)));
            }
            return call("case", call("is null", json), Literals.of(null, DataType.BOOLEAN), call("is true", found));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("A JSON literal was not checked", e);
        }
    }

    private static RexNode contains(RexNode json, JsonNode pattern) {
        if (pattern.isValueNode()) {
            return call("json_equals", json, literal(pattern));
        }
        List<RexNode> conditions = new ArrayList<>();
        conditions.add(call("=", call("json_typeof", json), Literals.text(pattern.isArray() ? "array" : "object")));
        pattern.properties()
                .forEach(member ->
                        conditions.add(contains(call("->", json, Literals.text(member.getKey())), member.getValue())));
        if (pattern.isArray()) {
            for (JsonNode element : pattern) {
                if (!element.isValueNode()) {
                    throw new WeftException(
                            ErrorCode.NOT_SUPPORTED,
                            "@> with objects or arrays inside an array is not supported. Use jsonb_array_elements.");
                }
                conditions.add(call("json_has_element", json, literal(element)));
            }
        }
        return call("and", conditions);
    }

    private static RexNode literal(JsonNode value) {
        return Literals.of(value.toString(), DataType.JSON);
    }
}
