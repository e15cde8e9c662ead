package dev.weft.cleaning.detect;

import org.jspecify.annotations.Nullable;

/**
 * What one detector says of one cell.
 *
 * @param error the chance that the cell is wrong, going by this evidence alone
 */
public record Finding(
        Kind kind, double error, String why, @Nullable Repair repair) {

    private static final int LONGEST_QUOTED = 60;

    /** What a finding rests on. Findings that rest on the same do not add up. */
    public enum Basis {
        COLUMN,
        ROWS,
        TABLES
    }

    /** The sorts of evidence. */
    public enum Kind {
        MISSING(Basis.COLUMN),
        PLACEHOLDER(Basis.COLUMN),
        MISFIT(Basis.COLUMN),
        OUTLIER(Basis.COLUMN),
        PATTERN(Basis.COLUMN),
        BLEMISH(Basis.COLUMN),
        NOTATION(Basis.COLUMN),
        TYPO(Basis.COLUMN),
        GAP_IN_GROUP(Basis.ROWS),
        DISSENT(Basis.ROWS),
        WRONG_GROUP(Basis.ROWS),
        DANGLING(Basis.TABLES),
        CONTRADICTED(Basis.TABLES);

        private final Basis basis;

        Kind(Basis basis) {
            this.basis = basis;
        }

        public Basis basis() {
            return basis;
        }

        /** Whether all that speaks against a value is that it is rare, which other rows or tables can outweigh. */
        public boolean restsOnRarity() {
            return this == TYPO || this == PATTERN || this == OUTLIER;
        }
    }

    /**
     * A better value, which may be NULL.
     *
     * @param chance that it is the right one, given that the cell is wrong
     */
    public record Repair(@Nullable String value, double chance) {}

    Finding(Kind kind, double error, String why) {
        this(kind, error, why, null);
    }

    /** A value as a reason shows it. */
    static String quoted(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_QUOTED
                ? "'" + text + "'"
                : "'" + text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTED)) + "…'";
    }

    public Finding withError(double newError) {
        return new Finding(kind, newError, why, repair);
    }
}
