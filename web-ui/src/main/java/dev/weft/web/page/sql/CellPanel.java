package dev.weft.web.page.sql;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.CellTrace;
import dev.weft.mediator.Inspector;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import dev.weft.web.call.Call;
import dev.weft.web.page.Routes;
import dev.weft.web.page.View;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.lang3.StringUtils;

/**
 * The panel beside the grid: where one cell comes from, and the answers that can be given there.
 *
 * @param trace empty if the cell's row has left the result
 * @param mayAnswer not on raw tables, where no answer would show
 */
public record CellPanel(Optional<CellTrace> trace, boolean mayAnswer) {
    /** What an answer or its undoing did, and the step that can be taken back. */
    public record Outcome(List<String> notes, Optional<Long> step) {}

    static void route(Routes routes) {
        routes.post("/sql/cell", CellPanel::show);
        routes.post("/sql/answer", CellPanel::answer);
        routes.post("/sql/undo", CellPanel::undo);
    }

    private static View show(Call call) {
        Asked asked = Asked.of(call);
        Optional<CellTrace> trace = asked.inspector(call)
                .trace(asked.text(), call.required("row"), call.whole("column").orElse(0));
        return new View.Part("sql/cell.jte", new CellPanel(trace, call.caller().mayWrite() && !asked.raw()));
    }

    private static View answer(Call call) {
        CellTrace.Seen cell = new CellTrace.Seen(
                call.required("table"),
                call.verbatim("row").orElse(""),
                call.required("column"),
                call.required("state"));
        Inspector inspector = call.weft().inspector(SqlOptions.DEFAULT, call.cancellation());
        Inspector.Answered answered = switch (call.required("answer")) {
            case "right" -> inspector.confirm(cell);
            case "null" -> inspector.correct(cell, null);
            case "typed" -> inspector.correct(cell, call.verbatim("typed").orElse(""));
            case "suggested" ->
                inspector.correct(cell, call.verbatim("suggested").orElse(""));
            default -> throw invalidArgument("The answer must be right, null, typed or suggested.");
        };
        return new View.Part("sql/outcome.jte", new Outcome(List.of(answered.sentence()), answered.step()));
    }

    private static View undo(Call call) {
        int step = call.requiredWhole("step");
        try (Result undone =
                call.weft().branches(Progress.NONE, call.cancellation()).undo(OptionalLong.of(step))) {
            return new View.Part("sql/outcome.jte", new Outcome(undone.notes(), Optional.empty()));
        }
    }

    public static String role(CellTrace.Source source) {
        return switch (source.part()) {
            case "join" -> "joins the row";
            case "filter" -> "selects the row";
            default -> "gives the value";
        };
    }

    public static boolean isRepaired(CellTrace.Source source) {
        return !Objects.equals(source.held(), source.used());
    }

    /** A field of one line would drop its line breaks. */
    public static boolean hasLines(CellTrace.Source source) {
        return StringUtils.containsAny(source.held(), '\n', '\r');
    }
}
