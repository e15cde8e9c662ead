package dev.weft.linkage.profile;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;

/** Profiles one table in bounded memory. Its size decides who counts the values, and never what the profile says. */
public final class Profiler {
    /** Of a text column with more distinct values, a {@link ValueSink} gets only the words. */
    static final int MOST_TEXTS = 250_000;

    /** A cluster's table of up to this many rows is no larger than its summary, and is read whole. */
    private static final int MOST_ROWS_FETCHED = 1000;

    /**
     * The sizes at which work moves to the engine.
     *
     * @param cells a table with more is counted by the engine
     * @param texts a text column with more distinct values is sketched, sampled and cut into words there too
     */
    public record Limits(int cells, int texts) {}

    private final PlanRunner runner;
    private final TypeLibrary library;
    private final Limits limits;

    public Profiler(PlanRunner runner, TypeLibrary library) {
        this(runner, library, new Limits(250_000, MOST_TEXTS));
    }

    public Profiler(PlanRunner runner, TypeLibrary library, Limits limits) {
        this.runner = runner;
        this.library = library;
        this.limits = limits;
    }

    /** Profiles a table, and hands its distinct values to the sink. */
    public TableProfile profile(TableName name, ValueSink sink) {
        TableSchema schema = runner.schema(name);
        ValueCounter table = counting(schema);
        List<ColumnProfile> columns = new ArrayList<>();
        while (columns.size() < schema.columns().size()) {
            int to = Math.min(schema.columns().size(), columns.size() + table.columnsAtOnce());
            columns.addAll(columns(table, schema, columns.size(), to, sink));
        }
        return new TableProfile(
                name,
                schema.comment(),
                table.rows(),
                List.copyOf(columns),
                schema.primaryKey(),
                new JoinKeys(table, columns).find(schema.primaryKey()),
                schema.foreignKeys(),
                library.digest());
    }

    private ValueCounter counting(TableSchema schema) {
        RelNode rows = runner.scan(schema.name());
        if (schema.columns().isEmpty() || !runner.isRemote(rows)) {
            return SmallTable.read(runner, schema, limits.cells())
                    .orElseGet(() -> new LargeTable(runner, schema, limits.texts()));
        }
        int cells =
                Math.min(limits.cells(), MOST_ROWS_FETCHED * schema.columns().size());
        return SmallTable.read(runner, schema, cells).orElseGet(() -> new ClusterTable(runner, rows, schema.columns()));
    }

    /** Whether a {@link ValueSink} gets only some of this column's values when a cluster counts them. */
    public static boolean isAbridged(ColumnProfile column) {
        return column.distinct() > ValueSample.SIZE
                && column.mostly() == null
                && column.type().kind() != DataType.Kind.BYTES;
    }

    /** Whether a {@link ValueSink} gets only the words of this column's values. */
    public static boolean isVast(ColumnProfile column) {
        return column.valueType().equals(DataType.TEXT) && column.distinct() > MOST_TEXTS;
    }

    private List<ColumnProfile> columns(ValueCounter table, TableSchema schema, int from, int to, ValueSink sink) {
        List<ColumnTally> tallies = table.tally(from, to, sink);
        Map<Integer, SemanticType> types = new TreeMap<>();
        for (int at = from; at < to; at++) {
            int place = at;
            new TypeFinder(runner, library)
                    .decide(
                            schema.columns().get(at),
                            tallies.get(at - from).sample(),
                            action -> table.forEachValue(place, action))
                    .ifPresent(type -> types.put(place, type));
        }
        Map<Integer, Typing> typings = new TreeMap<>();
        types.forEach((place, type) -> typings.put(place, new Typing(type.name(), type.family(), null, 0)));
        Map<Integer, SemanticType> identifying = Maps.filterValues(types, SemanticType::identifies);
        if (!identifying.isEmpty()) {
            typings.putAll(table.forms(identifying));
        }
        List<ColumnProfile> profiles = new ArrayList<>();
        for (int at = from; at < to; at++) {
            profiles.add(tallies.get(at - from).toProfile(typings.get(at)));
        }
        return profiles;
    }
}
