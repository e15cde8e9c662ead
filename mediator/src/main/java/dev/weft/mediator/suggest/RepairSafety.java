package dev.weft.mediator.suggest;

import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.mediator.suggest.Shortlist.Violation;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Tells the mending of a wrong cell from the rewriting of a rare but true one. */
final class RepairSafety {
    /** A value of more rows is a misspelling only if the right spelling is so many times as common. */
    private static final int LONE_ROWS = 2;

    private static final int TIMES_AS_COMMON = 5;

    private final TableEvidence table;
    private final Map<String, Map<String, Long>> counts = new HashMap<>();

    RepairSafety(TableEvidence table) {
        this.table = table;
    }

    /**
     * The scores must doubt the cell too. Rows that share a name may be namesakes, which rows that share a code are not.
     * And two codes that differ in a digit are two things, however alike they look.
     */
    boolean allows(ProposedRule proposal, Violation change) {
        String old = Objects.toString(change.value(), "");
        String mended = Objects.toString(change.newValue(), "");
        if (table.suspect(change.row(), change.column())
                .filter(cell -> cell.suggestion() == null || cell.suggestion().equals(mended))
                .isEmpty()) {
            return false;
        }
        return proposal.kind() == ProposedRule.Kind.DEPENDENCY
                ? isCode(table.profile().column(proposal.columns().get(0)).orElseThrow())
                        || isMisspelling(change.column(), old, mended)
                : old.replaceAll("\\D", "").equals(mended.replaceAll("\\D", ""))
                        && isMisspelling(change.column(), old, mended);
    }

    private static boolean isCode(ColumnProfile column) {
        return column.role() == Role.IDENTIFIER
                || (!column.valueType().isTemporal()
                        && column.frequent().stream().allMatch(it -> it.value().matches("(?=.*\\d)\\S+")));
    }

    private boolean isMisspelling(String column, String old, String mended) {
        Map<String, Long> rows = counts.computeIfAbsent(column, table::counts);
        long own = rows.getOrDefault(old, 0L);
        return (own <= LONE_ROWS || own * TIMES_AS_COMMON <= rows.getOrDefault(mended, 0L))
                && new LevenshteinDistance(Math.max(old.length(), mended.length()) / 2).apply(old, mended) >= 0;
    }
}
