package dev.weft.linkage.similar;

import static dev.weft.adapters.expression.Expressions.call;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Unnest;
import dev.weft.linkage.cluster.Sought;
import dev.weft.linkage.cluster.Unpivot;
import dev.weft.linkage.profile.Folding;
import dev.weft.linkage.profile.Profiler;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Answers as a full index would, by asking the tables of which a cluster gave it only some values. */
final class AbridgedValues implements ValueLookup {
    private static final int VALUES_PER_PLAN = 40_000;
    private static final int COLUMNS_PER_PLAN = 50;

    private final ValueIndex index;
    private final PlanRunner runner;
    private final ScanMemory scans;
    private final Map<ColumnName, Member> abridged;

    AbridgedValues(ValueIndex index, PlanRunner runner, ScanMemory scans, List<Member> columns) {
        this.index = index;
        this.runner = runner;
        this.scans = scans;
        this.abridged = columns.stream()
                .filter(member -> Profiler.isAbridged(member.column()) && index.isAbridged(member.table()))
                .collect(Collectors.toMap(Member::name, member -> member));
    }

    @Override
    public Map<String, Set<ColumnName>> holders(Set<String> values, Set<ColumnName> columns) {
        Map<String, Set<ColumnName>> holders = new HashMap<>();
        index.holders(values, columns).forEach((value, found) -> holders.put(value, new HashSet<>(found)));
        Map<TableName, List<Member>> asked = columns.stream()
                .map(abridged::get)
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(Member::table));
        if (asked.isEmpty()) {
            return holders;
        }
        Map<Long, String> terms = new HashMap<>();
        ListMultimap<Long, String> spellings = ArrayListMultimap.create();
        values.forEach(value -> index.term(value).ifPresent(term -> {
            terms.put(ScanMemory.digest(term), term);
            spellings.put(ScanMemory.digest(term), value);
        }));
        Function<ColumnName, Set<Long>> open = scans.open(terms.keySet());
        List<ScanMemory.Held> found = asked.values().stream()
                .flatMap(table -> Lists.partition(table, COLUMNS_PER_PLAN).stream())
                .flatMap(some -> search(some, terms, open).stream())
                .toList();
        scans.add(new ScanMemory.Search(terms.keySet(), found));
        found.forEach(held -> held.terms().stream()
                .flatMap(term -> spellings.get(term).stream())
                .forEach(value -> holders.computeIfAbsent(value, unused -> new HashSet<>())
                        .add(held.column())));
        return holders;
    }

    /** Has no answer if the table cannot be read. A hint at similar values is not worth failing the run for. */
    private List<ScanMemory.Held> search(
            List<Member> columns, Map<Long, String> terms, Function<ColumnName, Set<Long>> open) {
        List<ScanMemory.Held> found = columns.stream()
                .map(it -> new ScanMemory.Held(it.name(), scans.held(it.name(), terms.keySet())))
                .toList();
        List<String> unknown = columns.stream()
                .flatMap(it -> open.apply(it.name()).stream())
                .distinct()
                .map(terms::get)
                .toList();
        try {
            for (List<String> sought : Lists.partition(unknown, VALUES_PER_PLAN)) {
                List<String> present = runner.schema(columns.get(0).table()).columnNames();
                if (!columns.stream()
                        .allMatch(it -> present.contains(it.column().name()))) {
                    return List.of();
                }
                try (Rows rows = runner.run(candidates(columns, sought))) {
                    while (rows.next()) {
                        index.term(String.valueOf(rows.get(1)))
                                .map(ScanMemory::digest)
                                .filter(terms::containsKey)
                                .ifPresent(found.get(((Number) requireNonNull(rows.get(0))).intValue())
                                        .terms()::add);
                    }
                }
            }
            return found;
        } catch (WeftException failure) {
            failure.rethrowIfStopped();
            return List.of();
        }
    }

    /** The place of a column, and a value or word of it that may have one of these terms. */
    private RelNode candidates(List<Member> columns, List<String> terms) {
        RelBuilder b = runner.builder().push(runner.scan(columns.get(0).table()));
        Map<Integer, RexNode> texts = new HashMap<>();
        columns.forEach(it ->
                texts.put(texts.size(), Expressions.cast(b.field(it.column().name()), DataType.TEXT)));
        Unpivot.texts(b, texts);
        List<Integer> vast = IntStream.range(0, columns.size())
                .filter(at -> Profiler.isVast(columns.get(at).column()))
                .boxed()
                .toList();
        if (!vast.isEmpty()) {
            RexNode pieces = call("string_to_array", b.field(1), Literals.text(" "));
            b.project(
                    b.field(0), call("case", Unpivot.isAmong(b, b.field(0), vast), pieces, call("array", b.field(1))));
            b.push(new Unnest(b.build(), List.of(1))).project(b.field(0), b.field(2));
        }
        return Sought.keep(
                        b,
                        Folding.fold(withoutAccents(b.field(1))),
                        terms.stream().map(Folding::fold))
                .distinct()
                .build();
    }

    /** Spells Latin, Greek and Cyrillic letters as the index does. */
    private RexNode withoutAccents(RexNode text) {
        StringBuilder accented = new StringBuilder();
        StringBuilder plain = new StringBuilder();
        RexNode spelt = text;
        for (char letter : List.of('ß', 'æ', 'Æ', 'œ', 'Œ', 'þ', 'Þ', '…')) {
            String own = String.valueOf(letter);
            spelt = call(
                    "replace",
                    spelt,
                    Literals.text(own),
                    Literals.text(index.term(own).orElse(own)));
        }
        Stream.of(IntStream.range(0xA1, 0x500), IntStream.range(0x1E00, 0x1F00), IntStream.range(0x2010, 0x2020))
                .flatMap(letters -> letters.mapToObj(Character::toString))
                .forEach(letter -> index.term(letter)
                        .filter(term -> term.length() == 1 && !term.equalsIgnoreCase(letter))
                        .ifPresent(term -> {
                            accented.append(letter);
                            plain.append(term);
                        }));
        spelt = call("translate", spelt, Literals.text(accented.toString()), Literals.text(plain.toString()));
        return call("case", call("regexp_like", text, Literals.text("[^ -~]")), spelt, text);
    }

    @Override
    public void values(ColumnName column, Consumer<String> values) {
        index.values(column, values);
    }
}
