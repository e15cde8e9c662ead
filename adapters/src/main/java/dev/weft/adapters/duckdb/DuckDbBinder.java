package dev.weft.adapters.duckdb;

import dev.weft.adapters.sql.OperandBinder;
import dev.weft.adapters.sql.Templates;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Binds operands as the fields of a struct in a list of one. A lambda cannot hold a sub-query. */
final class DuckDbBinder extends OperandBinder {
    private static final int LONGEST_REPEATED = 400;

    DuckDbBinder(Templates templates) {
        super(templates, LONGEST_REPEATED);
    }

    @Override
    protected boolean isTextConstant(String operand) {
        return operand.startsWith("'");
    }

    @Override
    protected boolean hasLambda(String template) {
        return template.contains("lambda");
    }

    @Override
    protected boolean isBarredFromLambdas(String operand) {
        return operand.contains("SELECT ") && !isTextConstant(operand);
    }

    @Override
    protected String parameter(int number) {
        return "once['v" + number + "']";
    }

    @Override
    protected String applied(String body, List<String> arguments) {
        String fields = IntStream.range(0, arguments.size())
                .mapToObj(i -> "'v" + (i + 1) + "': " + arguments.get(i))
                .collect(Collectors.joining(", "));
        return "list_transform([{" + fields + "}], lambda once: " + body + ")[1]";
    }
}
