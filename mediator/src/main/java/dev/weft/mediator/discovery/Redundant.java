package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.similar.Redundancies;
import dev.weft.linkage.similar.Redundancy;
import dev.weft.linkage.similar.RowCheck;
import dev.weft.mediator.output.Answer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Answers {@code redundant}. A user may delete a table on its word, so what may have changed is checked again. */
public final class Redundant {
    private static final List<Field> FIELDS = List.of(
            new Field("kind", TEXT),
            new Field("table", TEXT),
            new Field("rows", BIGINT),
            new Field("why", TEXT),
            new Field("others", DataType.arrayOf(TEXT)));

    private final Inquiry inquiry;
    private final Scope scope;

    public Redundant(Inquiry inquiry) {
        this.inquiry = inquiry;
        this.scope = inquiry.scope();
    }

    /** The copies, subsets and complements: all, or those of one table as the user typed it. */
    public Answer redundant(Optional<String> typed, int limit) {
        Inquiry.checkLimit(limit);
        try (IndexSnapshot index = inquiry.open();
                PlanRunner runner = scope.runner()) {
            Restriction restriction = new Restriction(index, inquiry);
            Optional<TableName> subject = typed.map(name -> TableOrColumn.tableOf(scope.catalog(), name, index));
            RowCheck rows = new RowCheck(runner);
            List<Redundancy> found = Redundancies.among(inquiry.undecided(index, index.tables(), 0)).stream()
                    .filter(group -> subject.map(group.tables()::contains).orElse(true))
                    .filter(group -> group.tables().stream().anyMatch(restriction::keeps))
                    .sorted(Redundancy.MOST_FIRST)
                    .map(group -> group.keeping(link -> isStillTrue(link, index, rows)))
                    .filter(group -> !group.links().isEmpty())
                    .limit(limit + 1L)
                    .toList();
            if (found.isEmpty()) {
                inquiry.note(subject.map(table -> "Weft knows of no copy, subset or complement of " + table)
                                .orElse("Weft knows of no table that is a copy, subset or complement of another")
                        + (restriction.keepsAll() ? "." : " that passes the filters."));
            }
            return inquiry.answer(
                    FIELDS,
                    inquiry.first(found, limit, "groups").stream()
                            .map(group -> group.compared(rows))
                            .map(group -> Inquiry.row(
                                    group.kind().toString(),
                                    group.table().name().toString(),
                                    group.rows(),
                                    group.why(),
                                    group.tables().stream()
                                            .skip(1)
                                            .map(TableName::toString)
                                            .toList()))
                            .toList());
        }
    }

    private boolean isStillTrue(Link link, IndexSnapshot index, RowCheck rows) {
        String pair = link.toTable() + " and " + link.fromTable();
        try {
            if (Stream.of(link.fromTable(), link.toTable())
                            .allMatch(table -> scope.catalog()
                                    .version(table)
                                    .isUnchangedSince(
                                            index.profile(table).orElseThrow().version()))
                    || rows.stillHolds(link)) {
                return true;
            }
            inquiry.note(pair + " have come to differ, and are left out. Run `weft profile --full`.");
        } catch (WeftException failure) {
            failure.rethrowIfStopped();
            inquiry.note(pair + " could not be compared again, and are left out. " + failure.getMessage());
        }
        return false;
    }
}
