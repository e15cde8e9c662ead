package dev.weft.adapters.sql;

import dev.weft.adapters.expression.FunctionTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexUtil;

/**
 * A dialect's table of how to write calls, in the format of {@link FunctionTable}.
 *
 * <p>A key is {@code name(type,type)}, {@code name/count} or {@code name}, tried in that order, with {@code _} for a
 * space in the name. An empty value means a plain call of that name, and {@code refused} that there is no way.
 *
 * <p>In a value, {@code $1} is an operand, {@code $*} all of them with commas, {@code $+} all but the first, and
 * {@code $T} the result's type. For an aggregate, {@code $D} is the place of {@code DISTINCT}, {@code $O} of
 * {@code ORDER BY}, and {@code $F} of {@code FILTER} or {@code OVER}.
 */
public final class Templates {
    private final Map<String, String> table;
    private final UnaryOperator<String> refusal;
    private final Function<RelDataType, String> typeNames;

    /** Reads the {@code functions.txt} beside a class. */
    public Templates(Class<?> owner, Function<RelDataType, String> typeNames) {
        this(FunctionTable.read(owner, "functions.txt"), typeNames, UnaryOperator.identity());
    }

    /** A call that the table lacks is refused with what {@code refusal} makes of its signature. */
    public Templates(
            Map<String, String> table, Function<RelDataType, String> typeNames, UnaryOperator<String> refusal) {
        this.table = table;
        this.refusal = refusal;
        this.typeNames = typeNames;
    }

    public String call(RexCall call, List<String> operands) {
        return fill(find(call), operands, call.getType());
    }

    public String find(RexCall call) {
        return find(call.getOperator().getName(), RexUtil.types(call.getOperands()), "($*)");
    }

    String aggregate(
            String name, List<RelDataType> types, List<String> operands, RelDataType type, AggregateClauses clauses) {
        Map<Character, String> places = Map.of('D', clauses.distinct(), 'O', clauses.order(), 'F', clauses.suffix());
        return fill(find(name, types, "($D$*$O)$F"), operands, type, places);
    }

    /** The optional parts of an aggregate call, each empty or with the spaces that it needs. */
    record AggregateClauses(String distinct, String order, String suffix) {}

    private String find(String typedName, List<RelDataType> types, String plainOperands) {
        String name = typedName.toLowerCase(Locale.ROOT).replace(' ', '_');
        String signature = types.stream().map(FunctionTable::typeKey).collect(Collectors.joining(",", name + "(", ")"));
        String template = table.getOrDefault(signature, table.getOrDefault(name + "/" + types.size(), table.get(name)));
        if (template == null || template.equals("refused")) {
            throw new Untranslatable(refusal.apply(signature));
        }
        return template.isEmpty() ? name + plainOperands : template;
    }

    String fill(String template, List<String> operands, RelDataType type) {
        return fill(template, operands, type, Map.of());
    }

    /** One pass over the template alone, so that a {@code $} in an operand stays as it is. */
    private String fill(String template, List<String> operands, RelDataType type, Map<Character, String> places) {
        StringBuilder sql = new StringBuilder();
        for (int i = 0; i < template.length(); i++) {
            char next = template.charAt(i) == '$' && i + 1 < template.length() ? template.charAt(i + 1) : ' ';
            String filling = switch (next) {
                case '*' -> String.join(", ", operands);
                case '+' -> String.join(", ", operands.subList(1, operands.size()));
                case 'T' -> typeNames.apply(type);
                default -> next >= '1' && next <= '9' ? operands.get(next - '1') : places.get(next);
            };
            if (filling == null) {
                sql.append(template.charAt(i));
            } else {
                sql.append(filling);
                i++;
            }
        }
        return sql.toString();
    }
}
