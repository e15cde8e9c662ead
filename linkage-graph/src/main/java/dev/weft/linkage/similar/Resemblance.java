package dev.weft.linkage.similar;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.wording.Plurals;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A table or column that is like the one asked about. {@link Resemblances} retrieves these, and this ranks them. */
public sealed interface Resemblance {
    Comparator<Resemblance> BEST_FIRST = Comparator.comparingDouble((Resemblance other) -> -other.score())
            .thenComparing(Resemblance::table)
            .thenComparing(other -> other.column().orElse(""));

    TableName table();

    Optional<String> column();

    /** From 0 to 1. */
    double score();

    String why();

    /** A column, with its links from the one asked about. */
    record OfColumn(TableName table, String name, List<Link> links) implements Resemblance {
        private static final double WEIGHT_OF_VALUES = 0.7;

        @Override
        public Optional<String> column() {
            return Optional.of(name);
        }

        @Override
        public double score() {
            return links.stream()
                    .mapToDouble(link -> link.score()
                            * (link.kind() == LinkKind.SIMILAR_VALUES ? WEIGHT_OF_VALUES : 1 - WEIGHT_OF_VALUES))
                    .sum();
        }

        @Override
        public String why() {
            return String.join("; ", links.stream().map(Link::why).toList());
        }
    }

    /**
     * A table.
     *
     * @param rows the subsumes link, in either direction
     * @param columns the columns of the table asked about whose values this one shares
     * @param content how far it shares the values of all columns that say something, from 0 to 1
     */
    record OfTable(TableName table, Optional<Link> rows, Optional<Link> structure, List<String> columns, double content)
            implements Resemblance {
        private static final double WEIGHT_OF_STRUCTURE = 0.6;
        private static final double WEIGHT_OF_CONTENT = 0.3;

        @Override
        public Optional<String> column() {
            return Optional.empty();
        }

        /** A subsumes link scores more than structure and content can. */
        @Override
        public double score() {
            return rows.map(Link::score)
                    .orElseGet(() ->
                            WEIGHT_OF_STRUCTURE * structure.map(Link::score).orElse(0.0) + WEIGHT_OF_CONTENT * content);
        }

        @Override
        public String why() {
            if (rows.isPresent()) {
                Link link = rows.get();
                String role = link.fromTable().equals(table) ? "holds every row" : "a subset";
                return link.score() == 1
                        ? link.why()
                        : role + link.why().substring(link.why().indexOf(':'));
            }
            List<String> reasons =
                    new ArrayList<>(structure.map(Link::why).stream().toList());
            if (!columns.isEmpty()) {
                reasons.add("shares values of " + Plurals.some(columns));
            }
            return String.join("; ", reasons);
        }
    }
}
