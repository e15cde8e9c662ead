package dev.weft.adapters.trino.sql;

import dev.weft.adapters.sql.OperandBinder;
import dev.weft.adapters.sql.Templates;
import java.util.List;
import java.util.regex.Pattern;

/** Binds operands as the fields of a row in an array of one. A lambda cannot hold a sub-query or a window. */
final class TrinoBinder extends OperandBinder {
    private static final int LONGEST_REPEATED = 160;
    private static final Pattern BARRED_FROM_LAMBDAS = Pattern.compile("\\(SELECT | OVER \\(");

    TrinoBinder(Templates templates) {
        super(templates, LONGEST_REPEATED);
    }

    @Override
    protected boolean isTextConstant(String operand) {
        return operand.startsWith("varchar '");
    }

    @Override
    protected boolean hasLambda(String template) {
        return template.contains("->");
    }

    @Override
    protected boolean isBarredFromLambdas(String operand) {
        return BARRED_FROM_LAMBDAS.matcher(operand).find();
    }

    @Override
    protected String parameter(int number) {
        return "once[" + number + "]";
    }

    @Override
    protected String applied(String body, List<String> arguments) {
        return "transform(ARRAY[ROW(" + String.join(", ", arguments) + ")], once -> " + body + ")[1]";
    }
}
