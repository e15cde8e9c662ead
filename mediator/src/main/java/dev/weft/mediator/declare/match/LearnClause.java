package dev.weft.mediator.declare.match;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.linkage.profile.Names;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** What follows {@code LEARN}, in any order. */
final class LearnClause {
    private static final int MOST_BUDGET = 100_000;

    private final List<List<Phrase>> compared = new ArrayList<>();
    private final List<Phrase> ignored = new ArrayList<>();
    private Optional<Map.Entry<Cardinality, Phrase>> cardinality = Optional.empty();
    private int budget = MatchTerms.USUAL.budget();
    private long seed = MatchTerms.USUAL.seed();

    LearnClause(Clauses clauses) {
        Set<String> seen = new HashSet<>();
        while (true) {
            Phrase start = clauses.here();
            Optional<String> read = option(clauses, start);
            if (read.isEmpty()) {
                return;
            } else if (!seen.add(read.get())) {
                throw start.error("The statement gives " + read.get() + " twice.");
            }
        }
    }

    /** Reads the next option, and says which it was. */
    private Optional<String> option(Clauses clauses, Phrase start) {
        Optional<Cardinality> stated = clauses.acceptOneOf(
                List.of(Cardinality.values()), each -> each.name().replace('_', ' '));
        if (stated.isPresent()) {
            cardinality = Optional.of(Map.entry(stated.get(), start));
            return Optional.of("the number of partners");
        }
        if (clauses.accept("compare")) {
            compared.addAll(clauses.listInParentheses(() -> {
                Phrase left = clauses.column();
                return List.of(left, clauses.accept("=") ? clauses.column() : left);
            }));
        } else if (clauses.accept("ignore")) {
            ignored.addAll(clauses.columns());
        } else if (clauses.accept("budget")) {
            budget = clauses.wholeNumber(0, MOST_BUDGET);
        } else if (clauses.accept("seed")) {
            seed = clauses.wholeNumber(0, Integer.MAX_VALUE);
        } else {
            return Optional.empty();
        }
        return Optional.of(start.text().toUpperCase(Locale.ROOT));
    }

    /** For each side of a pair, the columns that the learner sees. A row's key is one only if {@code COMPARE} names it. */
    List<ImmutableBitSet> columns(Sides sides, Binding binding) {
        List<MatchInput> inputs = sides.inputs(binding);
        var rows = sides.rows(binding);
        List<ImmutableBitSet> columns = new ArrayList<>();
        for (Phrase column : ignored) {
            if (find(column, rows.get(0)).isEmpty() && find(column, rows.get(1)).isEmpty()) {
                throw unknown(column, rows);
            }
        }
        for (int input = 0; input < inputs.size(); input++) {
            ImmutableBitSet.Builder seen = ImmutableBitSet.builder();
            List<String> key = key(inputs.get(input), binding);
            for (RelDataTypeField field : rows.get(input).getValue().getFieldList()) {
                if (!key.contains(field.getName()) && Types.of(field.getType()).kind() != DataType.Kind.BYTES) {
                    seen.set(field.getIndex());
                }
            }
            for (int side : inputs.size() == 2 ? List.of(input) : List.of(0, 1)) {
                ignored.forEach(column -> find(column, rows.get(side)).ifPresent(seen::clear));
                compared.forEach(pair -> seen.set(place(pair, side, rows)));
            }
            if (seen.isEmpty()) {
                throw inputs.get(input)
                        .relation()
                        .error("This has no column to compare. Its key is compared only if COMPARE names it.");
            }
            columns.add(seen.build());
        }
        return List.of(columns.get(0), Util.last(columns));
    }

    /** A view has no key unless it is given one, but a first column that is called an id is surely meant as one. */
    private static List<String> key(MatchInput input, Binding binding) {
        String first =
                binding.rows(input.relation()).getRowType().getFieldNames().get(0);
        return input.key().isEmpty()
                        && input.table(binding).isEmpty()
                        && Names.words(first).contains("id")
                ? List.of(first)
                : input.rowKey(binding).columns();
    }

    /** @param columns as {@link #columns} gives them */
    MatchTerms terms(Sides sides, Binding binding, List<ImmutableBitSet> columns) {
        boolean links = sides.inputs(binding).size() == 2;
        cardinality
                .filter(stated -> !links && stated.getKey() != Cardinality.MANY_TO_MANY)
                .ifPresent(stated -> {
                    throw stated.getValue()
                            .error("Within one table a row may have any number of duplicates. Leave this out.");
                });
        var rows = sides.rows(binding);
        return new MatchTerms(
                cardinality.map(Map.Entry::getKey),
                compared.stream()
                        .map(pair -> new MatchTerms.Correspondence(
                                columns.get(0).indexOf(place(pair, 0, rows)),
                                columns.get(1).indexOf(place(pair, 1, rows))))
                        .toList(),
                budget,
                seed);
    }

    /** The place of one side's column of a compared pair, which may be written either way round. */
    private static int place(List<Phrase> pair, int side, List<Map.Entry<String, RelDataType>> rows) {
        boolean asWritten = find(pair.get(0), rows.get(0)).isPresent()
                || find(pair.get(1), rows.get(0)).isEmpty();
        Phrase column = pair.get(asWritten ? side : 1 - side);
        return find(column, rows.get(side)).orElseThrow(() -> unknown(column, List.of(rows.get(side))));
    }

    /** A field of a document has dots in its name, so a first part is an alias only if it is this row's. */
    private static Optional<Integer> find(Phrase column, Map.Entry<String, RelDataType> row) {
        List<Name> parts = column.parts();
        List<Name> own = parts.size() > 1 && parts.get(0).matches(row.getKey()) ? Util.skip(parts) : parts;
        List<String> names = row.getValue().getFieldNames();
        return Name.joined(own).pick(names).map(names::indexOf);
    }

    private static WeftException unknown(Phrase column, List<Map.Entry<String, RelDataType>> rows) {
        return column.error("There is no column " + column.text() + " in "
                + rows.stream().map(Map.Entry::getKey).collect(Collectors.joining(" or ")) + "."
                + Suggestion.didYouMean(
                        Util.last(column.parts()).text(),
                        rows.stream()
                                .flatMap(row -> row.getValue().getFieldNames().stream())
                                .distinct()
                                .toList()));
    }
}
