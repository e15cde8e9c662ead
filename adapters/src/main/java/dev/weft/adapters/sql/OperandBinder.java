package dev.weft.adapters.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Fills the templates of a dialect that has lambdas. A template may repeat an operand or use it in a lambda. One that is
 * long or random, or cannot stand there, is computed once, as an argument of a lambda around the whole.
 */
public abstract class OperandBinder {
    private final Templates templates;
    private final int longestRepeated;

    /** Past {@code longestRepeated} an operand is not repeated, or nesting would multiply the text. */
    protected OperandBinder(Templates templates, int longestRepeated) {
        this.templates = templates;
        this.longestRepeated = longestRepeated;
    }

    protected abstract boolean isTextConstant(String operand);

    protected abstract boolean hasLambda(String template);

    protected abstract boolean isBarredFromLambdas(String operand);

    /** What the body calls an argument. They count from 1. */
    protected abstract String parameter(int number);

    /** The value of the body for these arguments. */
    protected abstract String applied(String body, List<String> arguments);

    public final String fill(String template, List<String> operands, RelDataType type) {
        boolean inLambda = hasLambda(template)
                || IntStream.range(0, operands.size()).anyMatch(i -> isCostly(template, operands, i));
        List<String> named = new ArrayList<>(operands);
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            if (isCostly(template, operands, i) || (inLambda && isBarredFromLambdas(operands.get(i)))) {
                arguments.add(operands.get(i));
                named.set(i, parameter(arguments.size()));
            }
        }
        String sql = templates.fill(template, named, type);
        return arguments.isEmpty() ? sql : applied(sql, arguments);
    }

    /** Whether the template repeats an operand that should be computed once. */
    private boolean isCostly(String template, List<String> operands, int index) {
        String operand = operands.get(index);
        if (isTextConstant(operand) || (operand.length() <= longestRepeated && !operand.contains("random()"))) {
            return false;
        }
        String place = "$" + (index + 1);
        String uses = template.replace("$*", place);
        return uses.indexOf(place) != uses.lastIndexOf(place);
    }
}
