package dev.weft.mediator.review;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.source.Column;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.quality.Answering;
import dev.weft.mediator.worksheet.Reply;
import dev.weft.mediator.worksheet.Worksheet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The worksheet of questions on cells: how it goes out, and how it is saved when it comes back. */
final class CellSheet {
    static final String VALUE = "value";
    static final String SUGGESTION = "suggestion";
    private static final String ERROR = "p_error";
    private static final int DECIMALS = 4;

    /** The id comes last, so that an answer with a bare comma in it shifts the id and is noticed. */
    private static final List<Field> FIELDS = List.of(
            text("table"),
            text("row"),
            text("column"),
            text(VALUE),
            text(SUGGESTION),
            new Field("impact", DataType.DOUBLE),
            text(Worksheet.ANSWER),
            text("why"),
            text("context"),
            new Field(ERROR, DataType.DOUBLE),
            new Field("cost", DataType.DOUBLE),
            text(Worksheet.QUESTION));

    private CellSheet() {}

    private static Field text(String name) {
        return new Field(name, DataType.TEXT);
    }

    static Rows rows(List<Question> questions) {
        return Rows.of(FIELDS, questions.stream().map(CellSheet::row).toList());
    }

    private static List<@Nullable Object> row(Question question) {
        Candidate cell = question.cell();
        String value = cell.value();
        return Arrays.asList(
                cell.table().toString(),
                cell.row(),
                cell.column(),
                value == null ? null : AnswerText.written(value),
                cell.hasSuggestion() ? AnswerText.written(cell.suggestion()) : null,
                rounded(cell.impact()),
                null,
                cell.why(),
                question.context().entrySet().stream()
                        .filter(other -> other.getValue() != null)
                        .map(other -> other.getKey() + ": " + other.getValue())
                        .collect(Collectors.joining("; ")),
                rounded(cell.error()),
                cell.cost(),
                question.asked().id().written());
    }

    private static double rounded(double number) {
        return BigDecimal.valueOf(number)
                .setScale(DECIMALS, RoundingMode.HALF_UP)
                .doubleValue();
    }

    /** The replies that are not skipped. A question that is not on a cell is refused even if it is. */
    static List<Reply> answered(List<Reply> replies) {
        return replies.stream()
                .filter(reply -> isAnswered(AskedCell.of(reply), reply.answer()))
                .toList();
    }

    private static boolean isAnswered(AskedCell cell, String answer) {
        return !Notation.trim(answer).isEmpty() || (!answer.isEmpty() && answer.equals(cell.value()));
    }

    /** Saves all answers of a worksheet as one step, or fails with the first line that it cannot take. */
    static Answering.Saved save(List<Reply> replies, Catalog catalog, Answering answering) {
        List<Reply> answered = answered(replies);
        List<Answering.Given> given = given(replies, catalog);
        try {
            return answering.save(given);
        } catch (Answering.Refused e) {
            throw answered.get(e.index()).refusal(String.valueOf(e.getMessage()));
        }
    }

    /** What each answered line says. The other lines help to tell how its numbers and dates are written. */
    static List<Answering.Given> given(List<Reply> replies, Catalog catalog) {
        SheetNotation habits = new SheetNotation();
        for (Reply reply : replies) {
            AskedCell cell = AskedCell.of(reply);
            habits.learn(cell.value(), reply.cells().get(VALUE));
            habits.learn(cell.suggestion(), reply.cells().get(SUGGESTION));
            // A point proves nothing here: a spreadsheet that expects commas leaves such a number as text.
            String error = reply.cell(ERROR);
            if (error.contains(",")) {
                habits.learn(error);
            }
        }
        List<Reply> answered = answered(replies);
        List<Column> columns = answered.stream()
                .map(reply -> reply.onLine(() -> AskedCell.of(reply).columnIn(catalog)))
                .toList();
        for (int i = 0; i < answered.size(); i++) {
            Reply reply = answered.get(i);
            boolean isCopy = AskedCell.of(reply).shown().contains(reply.answer());
            if (!isCopy && !reply.isExact() && columns.get(i).valueType().kind() != DataType.Kind.TEXT) {
                habits.learn(reply.answer());
            }
        }
        List<Answering.Given> given = new ArrayList<>();
        for (int i = 0; i < answered.size(); i++) {
            Reply reply = answered.get(i);
            AskedCell cell = AskedCell.of(reply);
            Column column = columns.get(i);
            given.add(reply.onLine(() -> cell.answered(new AnswerText(cell, column, habits).returned(reply), column)));
        }
        return given;
    }
}
