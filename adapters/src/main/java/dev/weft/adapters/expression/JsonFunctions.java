package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.MANY;
import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Functions on JSON. There is one JSON type, so each {@code json_} function is its {@code jsonb_} twin. */
final class JsonFunctions {
    private static final RelDataType JSON = Types.toCalcite(DataType.JSON);

    private JsonFunctions() {}

    static void register(Expressions.Registry registry) {
        registry.define(2, 2, (name, x) -> call("json_text", call("->", x)), "->>");
        registry.define(2, 2, (name, x) -> Signatures.resolve("json_path", x), "#>");
        registry.define(2, 2, (name, x) -> call("json_text", call("#>", x)), "#>>");
        registry.define(1, 1, (name, x) -> respelt(name, Jsonb::print, x.get(0)), "jsonb");
        registry.define(2, 2, JsonFunctions::hasKeys, "?|", "?&");
        registry.define(1, 1, (name, x) -> toJson(x.get(0)), "array_to_json");
        for (String json : List.of("json", "jsonb")) {
            registry.define(1, 1, JsonFunctions::onlyInFrom, json + "_each", json + "_each_text");
            registry.define(1, 1, (name, x) -> toJson(x.get(0)), "to_" + json);
            registry.define(
                    2,
                    MANY,
                    (name, x) -> call("#>", x.get(0), call("array", x.subList(1, x.size()))),
                    json + "_extract_path");
            registry.define(
                    2, MANY, (name, x) -> call("json_text", call("json_extract_path", x)), json + "_extract_path_text");
            registry.define(0, MANY, (name, x) -> buildArray(x), json + "_build_array");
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
                1,
                1,
                (name, x) -> call(name.replace("jsonb", "json"), x),
                "jsonb_typeof",
                "jsonb_array_length",
                "jsonb_strip_nulls");
    }

    /** A value in the one spelling that all values equal to it have. */
    static RexNode identity(RexNode json) {
        return respelt("json_identity", Jsonb::identity, json);
    }

    private static RexNode respelt(String name, java.util.function.Function<JsonNode, String> spelling, RexNode json) {
        return Literals.valueIfConstant(json) instanceof String text
                ? Literals.of(spelling.apply(Jsonb.read(text)), DataType.JSON)
                : Signatures.resolve(name, List.of(json));
    }

    private static RexNode toJson(RexNode value) {
        DataType element = typeOf(value);
        if (element.kind() == Kind.JSON) {
            return call("jsonb", value);
        }
        DataType printed = DataType.TEXT;
        for (; element.kind() == Kind.ARRAY; element = element.elementType()) {
            printed = DataType.arrayOf(printed);
        }
        return Function.call(
                "json_of_printed",
                JSON,
                List.of(
                        Expressions.cast(value, printed),
                        Literals.text(element.kind().name())));
    }

    private static List<RexNode> writtenOut(String name, RexNode texts) {
        RexNode array = Expressions.cast(texts, DataType.arrayOf(DataType.TEXT));
        if (!array.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR)) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED, name + " is supported only with an array that is written out.");
        }
        return ((RexCall) array).getOperands();
    }

    private static RexNode onlyInFrom(String name, List<RexNode> operands) {
        throw new WeftException(ErrorCode.NOT_SUPPORTED, name + " gives two columns, and is supported only in FROM.");
    }

    private static RexNode hasKeys(String name, List<RexNode> operands) {
        List<RexNode> tests = writtenOut(name, operands.get(1)).stream()
                .map(key -> call("?", operands.get(0), key))
                .toList();
        return call(name.equals("?|") ? "or" : "and", tests);
    }

    private static RexNode buildObject(String name, List<RexNode> operands) {
        if (operands.size() % 2 != 0) {
            throw new WeftException(ErrorCode.INVALID_QUERY, name + " takes keys and values in pairs.");
        }
        List<RexNode> pairs = Lists.partition(operands, 2).stream()
                .map(JsonFunctions::buildArray)
                .toList();
        return call("json_of_pairs", Function.call("json_build_array", JSON, pairs));
    }

    private static RexNode buildArray(List<RexNode> values) {
        return Function.call(
                "json_build_array",
                JSON,
                values.stream().map(JsonFunctions::toJson).toList());
    }
}
