package dev.weft.mediator.suggest;

import static dev.weft.mediator.catalog.SqlNames.identifier;
import static java.util.stream.Collectors.joining;

import dev.weft.mediator.catalog.SqlNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A rule that may be worth having. It has not been tried yet.
 *
 * @param columns those that it is about. A dependency has its left column, then those on its right.
 * @param constraint as SQL
 */
record ProposedRule(Kind kind, List<String> columns, String constraint, String why) {
    /** The more telling kinds come first. */
    enum Kind {
        FOREIGN_KEY("known", "NEAREST(0.8)"),
        DEPENDENCY("decides", "MOST_FREQUENT"),
        CATEGORIES("listed", "NEAREST(0.8)"),
        TYPE("typed", ""),
        UNIQUE("unique", ""),
        PATTERN("shaped", ""),
        RANGE("in_range", ""),
        NOT_NULL("present", "");

        private final String suffix;
        private final String repair;

        Kind(String suffix, String repair) {
            this.suffix = suffix;
            this.repair = repair;
        }

        /** How the name of such a rule ends. */
        String suffix() {
            return suffix;
        }

        Optional<String> repair() {
            return Optional.of(repair).filter(sql -> !sql.isEmpty());
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static ProposedRule dependency(String left, List<String> right) {
        return new ProposedRule(
                Kind.DEPENDENCY,
                Stream.concat(Stream.of(left), right.stream()).toList(),
                "DEPENDS (" + identifier(left) + ") -> ("
                        + right.stream().map(SqlNames::identifier).collect(joining(", ")) + ")",
                "Rows that share " + left + " nearly always agree on " + String.join(", ", right) + ".");
    }

    /** The column whose cells it flags, or the last of several. */
    String subject() {
        return columns.get(columns.size() - 1);
    }

    /** A share in words. It is rounded down, so that only all is 100%. */
    static String percent(double share) {
        return (share == 1 ? "100" : String.format(Locale.ROOT, "%.1f", Math.floor(1000 * share) / 10)) + "%";
    }
}
