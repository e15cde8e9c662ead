package dev.weft.mediator;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.score.TableScores;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.mediator.TableOutline.Bar;
import dev.weft.mediator.TableOutline.Column;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.discovery.ColumnFigures;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Outlines a table from its profile, and a view or a table that has none from what the stores say. */
record TableOutlines(Workspace workspace, Job job) {
    TableOutline of(String typed) {
        return job.catalog().definedTable(typed).map(view -> view(typed, view)).orElseGet(() -> table(typed));
    }

    private TableOutline table(String typed) {
        TableName table;
        try {
            table = job.catalog().resolveTable(typed);
        } catch (WeftException e) {
            if (e.code().isCallersMistake()) {
                throw e;
            }
            return asked(typed, typed, Optional.empty(), Optional.empty(), () -> {
                throw e;
            });
        }
        return Indexes.profile(workspace, table)
                .map(stored -> of(workspace, stored.profile()))
                .orElseGet(() -> asked(
                        table.toString(),
                        SqlNames.table(table),
                        Optional.of(table),
                        Optional.empty(),
                        () -> job.session().schema(table).columns().stream()
                                .map(it -> bare(it.name(), it.type(), it.comment()))
                                .toList()));
    }

    private TableOutline view(String typed, String sqlName) {
        Statement.Query all = new Statement.Query("TABLE " + sqlName, 0);
        return asked(
                typed,
                sqlName,
                Optional.empty(),
                Optional.of(job.catalog()
                        .definitionRead(Name.split(sqlName))
                        .map(Definition::body)
                        .orElseThrow()),
                () -> job.fields(all).stream()
                        .map(it -> bare(it.name(), it.type(), ""))
                        .toList());
    }

    private TableOutline asked(
            String name,
            String sqlName,
            Optional<TableName> table,
            Optional<String> definition,
            Supplier<List<Column>> ask) {
        List<Column> columns = List.of();
        Optional<String> problem = Optional.empty();
        try {
            columns = ask.get();
        } catch (WeftException e) {
            job.cancellation().check();
            problem = Optional.of(e.getMessage());
        }
        return new TableOutline(name, sqlName, table, definition, Optional.empty(), Optional.empty(), columns, problem);
    }

    private static Column bare(String name, DataType type, String comment) {
        return new Column(name, type, comment, Optional.empty(), Optional.empty());
    }

    static TableOutline of(Workspace workspace, TableProfile profile) {
        Optional<TableScores> scores = Quality.storedScores(workspace, profile.name());
        Map<String, Trust> trust = scores.map(Trust::byColumn).orElse(Map.of());
        return new TableOutline(
                profile.name().toString(),
                SqlNames.table(profile.name()),
                Optional.of(profile.name()),
                Optional.empty(),
                Optional.of(new TableOutline.Profile(
                        profile.rows(),
                        profile.comment(),
                        profile.keys().stream().findFirst().orElse(List.of()))),
                scores.map(Trust::of),
                profile.columns().stream()
                        .map(it -> new Column(
                                it.name(),
                                it.type(),
                                it.comment(),
                                Optional.of(figures(it)),
                                Optional.ofNullable(trust.get(it.name()))))
                        .toList(),
                Optional.empty());
    }

    private static TableOutline.Figures figures(ColumnProfile column) {
        return new TableOutline.Figures(
                column.semanticType(),
                column.values(),
                column.nulls(),
                column.distinct(),
                Optional.ofNullable(column.min()),
                Optional.ofNullable(column.max()),
                new ColumnFigures(column)
                        .histogram().stream()
                                .map(it -> new Bar(it.text(), it.share()))
                                .toList(),
                column.frequent().stream()
                        .map(it -> new Bar(it.value(), (double) it.rows() / (double) column.values()))
                        .toList());
    }
}
