package dev.weft.adapters.expression;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;

/** A function in a plan, known by its name alone. Calcite assumes nothing of it; each dialect says how to write it. */
public final class Function extends SqlFunction {
    private static final Map<String, Function> BY_NAME = new ConcurrentHashMap<>();

    private static final Set<String> STRICT =
            Set.of("+", "-", "*", "/", "%", "||", "negate", "abs", "round", "in", "like", "ilike", "lower", "upper");

    private Function(String name) {
        super(name, SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
    }

    /** A call whose operands already have the right types. */
    public static RexNode call(String name, RelDataType type, List<RexNode> operands) {
        return Literals.REX.makeCall(type, BY_NAME.computeIfAbsent(name, Function::new), operands);
    }

    public static boolean is(RexNode node, String name) {
        return node instanceof RexCall call
                && call.getOperator() instanceof Function function
                && function.getName().equals(name);
    }

    @Override
    public boolean isDeterministic() {
        return !getName().equals("random");
    }

    /** Tells Calcite which functions are NULL when an operand is, so that it can turn outer joins into inner ones. */
    @Override
    public Supplier<Strong.Policy> getStrongPolicyInference() {
        return () -> STRICT.contains(getName()) ? Strong.Policy.ANY : Strong.Policy.AS_IS;
    }
}
