package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Parses {@code LIMIT}, {@code OFFSET} and {@code FETCH}, in any order. */
record LimitParser(Tokens tokens, ExpressionParser expressions) {
    void limit(SqlSelect select) {
        while (true) {
            if (select.getFetch() == null && tokens.accept("limit")) {
                select.setFetch(tokens.accept("all") ? null : count());
            } else if (select.getOffset() == null && tokens.accept("offset")) {
                select.setOffset(count());
                acceptRows();
            } else if (select.getFetch() == null
                    && (tokens.accept("fetch", "first") || tokens.accept("fetch", "next"))) {
                boolean one = tokens.at("row") || tokens.at("rows");
                select.setFetch(
                        one ? SqlLiteral.createExactNumeric("1", tokens.peek().position()) : count());
                acceptRows();
                if (tokens.at("with", "ties")) {
                    throw tokens.unsupported("FETCH ... WITH TIES");
                }
                tokens.expect("only");
            } else {
                return;
            }
        }
    }

    private void acceptRows() {
        if (!tokens.accept("rows")) {
            tokens.accept("row");
        }
    }

    private @Nullable SqlNode count() {
        SqlNode count = expressions.value();
        Object value = Literals.value(Operator.constant(count)
                .map(constant -> Expressions.cast(constant, DataType.BIGINT))
                .filter(Literals::isConstant)
                .orElse(Literals.integer(-1)));
        if (value instanceof Long rows && rows < 0) {
            throw tokens.failure(
                    count.getParserPosition(),
                    ErrorCode.NOT_SUPPORTED,
                    "LIMIT and OFFSET take a constant whole number, 0 or more.");
        }
        return value == null ? null : SqlLiteral.createExactNumeric(value.toString(), count.getParserPosition());
    }
}
