package dev.weft.mediator.review;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Column;
import dev.weft.cleaning.answer.CellValues;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.quality.Answering;
import dev.weft.mediator.worksheet.QuestionId;
import dev.weft.mediator.worksheet.Reply;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a question on a cell says, and all that is needed to understand its answer.
 *
 * @param value what the cell held
 * @param suggestion what was offered in its place, if that was a value
 * @param rowMarks see {@link RowMarks}
 */
record AskedCell(
        TableName table,
        String row,
        String column,
        @Nullable String value,
        @Nullable String suggestion,
        String rowMarks) {
    private static final String KIND = "c";
    private static final int PARTS = 8;

    static AskedCell of(Reply reply) {
        List<@Nullable String> parts = reply.question()
                .filter(id -> id.kind().equals(KIND)
                        && id.parts().size() == PARTS
                        && !id.parts().subList(0, 5).contains(null))
                .orElseThrow(() -> reply.refusal("Its question is not one that `weft review ask` wrote."
                        + " A worksheet of `weft match ask` goes to `weft match answer`."))
                .parts();
        return new AskedCell(
                new TableName(requireNonNull(parts.get(0)), requireNonNull(parts.get(1)), requireNonNull(parts.get(2))),
                requireNonNull(parts.get(3)),
                requireNonNull(parts.get(4)),
                parts.get(5),
                parts.get(6),
                Objects.requireNonNullElse(parts.get(7), ""));
    }

    QuestionId id() {
        return new QuestionId(
                KIND,
                Arrays.asList(table.source(), table.schema(), table.table(), row, column, value, suggestion, rowMarks));
    }

    /** The cell's column as it is stored now. */
    Column columnIn(Catalog catalog) {
        TableName known = catalog.resolveTable(Name.split(SqlNames.table(table)));
        return catalog.schema(known)
                .column(column)
                .orElseThrow(() ->
                        new WeftException(ErrorCode.UNKNOWN_COLUMN, table + " no longer has a column " + column + "."));
    }

    Answering.Given answered(@Nullable String right, Column stored) {
        return new Answering.Given(
                table,
                row,
                column,
                now -> CellValues.same(value, now, stored),
                right,
                now -> RowMarks.fit(rowMarks, now));
    }

    /** The texts that a person may have copied, the value first. */
    List<String> shown() {
        return Stream.concat(Stream.ofNullable(value), Stream.ofNullable(suggestion))
                .distinct()
                .toList();
    }
}
