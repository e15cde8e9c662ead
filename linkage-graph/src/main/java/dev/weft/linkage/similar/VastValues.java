package dev.weft.linkage.similar;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.profile.Profiler;
import dev.weft.linkage.profile.Role;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Of a text column with very many values, the index has only the words. A value of several words, all of which such a
 * column has, is therefore looked for in the table itself. Sentences are not: their words are in any large text.
 */
final class VastValues implements ValueLookup {
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
    private static final int MOST_WORDS = 5;

    private final ValueLookup index;
    private final PlanRunner runner;
    private final Set<ColumnName> vast;

    VastValues(ValueLookup index, PlanRunner runner, List<Member> columns) {
        this.index = index;
        this.runner = runner;
        this.vast = columns.stream()
                .filter(member ->
                        Profiler.isVast(member.column()) && member.column().role() != Role.FREE_TEXT)
                .map(Member::name)
                .collect(Collectors.toSet());
    }

    @Override
    public Map<String, Set<ColumnName>> holders(Set<String> values, Set<ColumnName> columns) {
        Map<String, Set<ColumnName>> holders = new HashMap<>();
        index.holders(values, columns).forEach((value, found) -> holders.put(value, new HashSet<>(found)));
        Set<ColumnName> asked = columns.stream().filter(vast::contains).collect(Collectors.toSet());
        if (asked.isEmpty()) {
            return holders;
        }
        Map<String, List<String>> phrases = new HashMap<>();
        values.forEach(value -> phrases.put(value, WORDS.splitToList(value)));
        phrases.values().removeIf(words -> words.size() < 2 || words.size() > MOST_WORDS);
        Map<String, Set<ColumnName>> ofWords =
                index.holders(phrases.values().stream().flatMap(List::stream).collect(Collectors.toSet()), asked);
        for (ColumnName column : asked) {
            List<String> possible = phrases.entrySet().stream()
                    .filter(phrase -> phrase.getValue().stream()
                            .allMatch(
                                    word -> ofWords.getOrDefault(word, Set.of()).contains(column)))
                    .map(Map.Entry::getKey)
                    .toList();
            if (!possible.isEmpty()) {
                held(column, possible)
                        .forEach(value -> holders.computeIfAbsent(value, unused -> new HashSet<>())
                                .add(column));
            }
        }
        return holders;
    }

    @Override
    public void values(ColumnName column, Consumer<String> values) {
        index.values(column, values);
    }

    /** None, if the table cannot be read. A hint at similar values is not worth failing the run for. */
    private List<String> held(ColumnName column, List<String> values) {
        try {
            if (!runner.schema(column.table()).columnNames().contains(column.column())) {
                return List.of();
            }
            RelNode sought = runner.hold(Rows.of(
                    List.of(new Field("value", DataType.TEXT)),
                    values.stream()
                            .map(value -> Arrays.<@Nullable Object>asList(value))
                            .toList()));
            RelBuilder builder = runner.builder().push(sought);
            builder.projectPlus(Expressions.call("lower", builder.field(0))).push(runner.scan(column.table()));
            builder.project(Expressions.call("lower", Expressions.cast(builder.field(column.column()), DataType.TEXT)));
            builder.semiJoin(Expressions.call("=", builder.field(2, 0, 1), builder.field(2, 1, 0)));
            return runner.run(builder.build()).toList().stream()
                    .map(row -> String.valueOf(row.get(0)))
                    .toList();
        } catch (WeftException failure) {
            failure.rethrowIfStopped();
            return List.of();
        }
    }
}
