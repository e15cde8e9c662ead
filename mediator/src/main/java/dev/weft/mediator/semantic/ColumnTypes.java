package dev.weft.mediator.semantic;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.profile.TypeFinder;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.linkage.semantic.TypeLibrary;
import dev.weft.linkage.store.StoredProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;

/** The semantic types of columns as one job sees them: from their profiles, or else worked out from their values. */
public final class ColumnTypes {
    private static final double MOST = 0.5;

    private final TypeLibrary library;
    private final Function<TableName, Optional<StoredProfile>> profiles;
    private final Map<TableName, Optional<StoredProfile>> read = new HashMap<>();
    private final Map<ColumnName, Optional<SemanticType>> known = new HashMap<>();

    public ColumnTypes(TypeLibrary library, Function<TableName, Optional<StoredProfile>> profiles) {
        this.library = library;
        this.profiles = profiles;
    }

    public TypeLibrary library() {
        return library;
    }

    /** The types of a table's columns at this version. Its rows are read if the profile is of another. */
    public Map<String, SemanticType> ofTable(
            PlanRunner runner, TableSchema schema, TableVersion version, RelNode rows) {
        Optional<StoredProfile> stored = stored(schema.name()).filter(it -> version.isUnchangedSince(it.version()));
        Map<String, SemanticType> types = new HashMap<>();
        List<Column> unknown = new ArrayList<>();
        for (Column column : schema.columns()) {
            profiled(stored, column)
                    .ifPresentOrElse(
                            profile -> typeOf(profile).ifPresent(type -> types.put(column.name(), type)),
                            () -> unknown.add(column));
        }
        types.putAll(new TypeFinder(runner, library).find(rows, unknown));
        return types;
    }

    /** The tables of the columns whose types were compared so far. */
    public Set<TableName> compared() {
        return known.keySet().stream().map(ColumnName::table).collect(Collectors.toSet());
    }

    /** A column's type when it was last profiled, or else now. */
    Optional<SemanticType> of(PlanRunner runner, ColumnName name) {
        return known.computeIfAbsent(
                name,
                unused -> profiled(stored(name.table()), column(runner, name))
                        .map(this::typeOf)
                        .orElseGet(() -> find(runner, name, library)));
    }

    /** The type of most of a column's values, for one that is too small or too dirty to reach the threshold. */
    Optional<SemanticType> ofMost(PlanRunner runner, ColumnName name) {
        return find(runner, name, new TypeLibrary(library.declared(), MOST));
    }

    private static Optional<SemanticType> find(PlanRunner runner, ColumnName name, TypeLibrary types) {
        return new TypeFinder(runner, types)
                .find(runner.scan(name.table()), List.of(column(runner, name))).values().stream()
                        .findAny();
    }

    private static Column column(PlanRunner runner, ColumnName name) {
        return runner.schema(name.table()).column(name.column()).orElseThrow();
    }

    private static Optional<ColumnProfile> profiled(Optional<StoredProfile> stored, Column column) {
        return stored.flatMap(it -> it.profile().column(column.name()))
                .filter(profile -> profile.type().equals(column.type()));
    }

    private Optional<SemanticType> typeOf(ColumnProfile profile) {
        return Optional.ofNullable(profile.typing()).flatMap(typing -> library.find(typing.type()));
    }

    /** A table's profile as the last profile run left it. */
    public Optional<TableProfile> profile(TableName table) {
        return read.computeIfAbsent(table, profiles).map(StoredProfile::profile);
    }

    private Optional<StoredProfile> stored(TableName table) {
        return read.computeIfAbsent(table, profiles)
                .filter(it -> it.profile().typeLibrary().equals(library.digest()));
    }
}
