package dev.weft.mediator.paths;

import static dev.weft.adapters.data.DataType.BOOLEAN;
import static dev.weft.adapters.data.DataType.DOUBLE;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.Field;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.similar.Extension;
import dev.weft.linkage.similar.Extensions;
import dev.weft.mediator.discovery.Inquiry;
import dev.weft.mediator.discovery.Restriction;
import dev.weft.mediator.discovery.TableOrColumn;
import dev.weft.mediator.output.Answer;
import java.util.List;

/** Answers {@code extend}. */
public final class Extend {
    private static final List<Field> FIELDS = List.of(
            new Field("table", TEXT),
            new Field("column", TEXT),
            new Field("score", DOUBLE),
            new Field("coverage", DOUBLE),
            new Field("multiplies", BOOLEAN),
            new Field("why", TEXT),
            new Field("sql", TEXT));

    private final Inquiry inquiry;

    public Extend(Inquiry inquiry) {
        this.inquiry = inquiry;
    }

    /** The columns that one join could add to a table, named as the user typed it. */
    public Answer extend(String typed, int limit) {
        Inquiry.checkLimit(limit);
        try (IndexSnapshot index = inquiry.open()) {
            Restriction restriction = new Restriction(index, inquiry);

            TableProfile table =
                    index.profiled(TableOrColumn.tableOf(inquiry.scope().catalog(), typed, index));
            List<Extension> found = new Extensions(
                            table, index::profiled, inquiry.graph(index, List.of(table.name()), 1)::links)
                    .find();
            List<Extension> kept = found.stream()
                    .filter(extension -> restriction.keeps(
                            extension.column().table(), extension.column().column()))
                    .sorted(Extension.BEST_FIRST)
                    .toList();
            if (kept.isEmpty()) {
                inquiry.note("No table that joins " + table.name() + " has a new column"
                        + (found.isEmpty()
                                ? ". `weft links " + table.name() + "` shows its links."
                                : " that passes the filters."));
            }
            return inquiry.answer(
                    FIELDS,
                    inquiry.first(kept, limit, "columns").stream()
                            .map(extension -> Inquiry.row(
                                    extension.column().table().toString(),
                                    extension.column().column(),
                                    Inquiry.rounded(extension.score()),
                                    Inquiry.rounded(extension.coverage()),
                                    extension.multiplies(),
                                    extension.why(),
                                    PathSql.extending(
                                            table.name(), extension.link(), extension.column(), index::profiled)))
                            .toList());
        }
    }
}
