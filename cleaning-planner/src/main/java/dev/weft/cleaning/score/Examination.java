package dev.weft.cleaning.score;

import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.count.Census;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.detect.Blame;
import dev.weft.cleaning.detect.ColumnDoubts;
import dev.weft.cleaning.detect.Dependencies;
import dev.weft.cleaning.detect.Finding;
import dev.weft.cleaning.detect.Habits;
import dev.weft.cleaning.detect.Lookups;
import dev.weft.cleaning.detect.ObservedDependency;
import dev.weft.cleaning.detect.OtherTables;
import dev.weft.cleaning.detect.Subject;
import dev.weft.cleaning.missing.MissingSpellings;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the detectors have made of one table, by which each of its rows in question is then judged. */
final class Examination {

    private static final double WHEN_SECONDED = 0.1;

    private final Counting table;
    private final int places;
    private final List<ColumnDoubts> columns = new ArrayList<>();
    private final List<ObservedDependency> dependencies;
    private final OtherTables otherTables;

    Examination(
            TableSchema schema,
            Map<String, SemanticType> types,
            Map<String, MissingSpellings> missing,
            Lookups lookups,
            Counting table) {
        this.table = table;
        this.places = lookups.types().size();
        for (Column column : schema.columns()) {
            SemanticType type = types.get(column.name());
            Census census = table.census(columns.size(), type);
            columns.add(new ColumnDoubts(new Subject(column, type, census), missing.get(column.name())));
        }
        ColumnDoubts.doubtGaps(columns);
        Habits.excuse(table.sample(), columns);
        dependencies = Dependencies.discover(table, columns);
        otherTables = new OtherTables(lookups, table, columns);
    }

    /** The rows that may have findings. */
    Counting.Cases cases() {
        List<Set<@Nullable String>> doubted = IntStream.range(0, places)
                .mapToObj(place -> place < columns.size() ? columns.get(place).doubted() : otherTables.doubted(place))
                .toList();
        return table.cases(
                doubted, dependencies.stream().map(ObservedDependency::columns).toList());
    }

    /** All that is found against a row's cells, by column. */
    Map<Integer, List<Finding>> findings(Counting.Case row) {
        Map<Integer, List<Finding>> findings = new TreeMap<>();
        ObjIntConsumer<Finding> add = (finding, column) ->
                findings.computeIfAbsent(column, unused -> new ArrayList<>()).add(finding);
        Blame blame = new Blame(columns, dependencies, row);
        for (int column = 0; column < columns.size(); column++) {
            for (Finding finding : columns.get(column).of(row.cells().get(column))) {
                boolean isSeconded = finding.kind().restsOnRarity()
                        && (blame.isSeconded(column) || otherTables.isSeconded(row.cells(), column));
                add.accept(isSeconded ? finding.withError(WHEN_SECONDED * finding.error()) : finding, column);
            }
        }
        blame.shareOut(add);
        otherTables.blame(row.cells(), add);
        return findings;
    }
}
