package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.Field;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.similar.Kin;
import dev.weft.linkage.similar.Resemblance;
import dev.weft.linkage.similar.Resemblances;
import dev.weft.mediator.output.Answer;
import java.util.List;

/** Answers {@code similar}. */
public final class Similar {
    private static final List<Field> FIELDS = List.of(
            new Field("table", TEXT), new Field("column", TEXT), new Field("score", DOUBLE), new Field("why", TEXT));

    private final Inquiry inquiry;

    public Similar(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** The tables that are like a table, or the columns that are like a column, named as the user typed it. */
    public Answer similar(String typed, int limit) {
        Inquiry.checkLimit(limit);
        try (IndexSnapshot index = inquiry.open()) {
            Restriction restriction = new Restriction(index, inquiry);
            TableOrColumn subject = inquiry.subject(typed, index);
            TableProfile table = index.profiled(subject.table());
            Resemblances resemblances =
                    new Resemblances(new Kin(inquiry.graph(index, List.of(table.name()), 0)::links));
            List<Resemblance> found = subject.column()
                    .map(column -> resemblances.of(new ColumnName(table.name(), column)))
                    .orElseGet(() -> resemblances.of(table));
            List<Resemblance> kept = found.stream()
                    .sorted(Resemblance.BEST_FIRST)
                    .filter(other -> other.column()
                            .map(column -> restriction.keeps(other.table(), column))
                            .orElseGet(() -> restriction.keeps(other.table())))
                    .limit(limit + 1L)
                    .toList();
            String noun = subject.column().isPresent() ? "column" : "table";
            if (kept.isEmpty()) {
                inquiry.note(
                        "No " + noun + (found.isEmpty() ? "" : " that passes the filters") + " is like " + table.name()
                                + subject.column().map(column -> "." + column).orElse("") + ".");
            }
            return inquiry.answer(
                    FIELDS,
                    inquiry.first(kept, limit, "similar " + noun + "s").stream()
                            .map(other -> Inquiry.row(
                                    other.table().toString(),
                                    other.column().orElse(null),
                                    Inquiry.rounded(other.score()),
                                    other.why()))
                            .toList());
        }
    }
}
