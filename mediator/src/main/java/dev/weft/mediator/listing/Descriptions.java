package dev.weft.mediator.listing;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.index.IndexSnapshot;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.discovery.ProfileCells;
import dev.weft.mediator.discovery.TableOrColumn;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.Checker;
import dev.weft.mediator.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a table or view, as rows. */
public final class Descriptions {
    private static final List<Field> FIELDS = Stream.of(
                    Field.texts("column", "type"), ProfileCells.FIELDS, Field.texts("native_type", "about"))
            .flatMap(List::stream)
            .toList();

    private Descriptions() {}

    public static Answer of(Workspace workspace, Job job, String typed) {
        Optional<String> view = job.catalog().definedTable(typed);
        if (view.isPresent()) {
            return view(job, view.get());
        }
        List<Name> parts = Name.split(typed);
        if (parts.size() < 2 || job.catalog().findTable(parts).isPresent()) {
            return table(workspace, job.session().schema(job.catalog().resolveTable(parts)));
        }
        ColumnName column = parts.size() == 2 ? shortened(workspace, job, typed) : column(job, typed);
        ProfileCells profile = new ProfileCells(workspace, column.table());
        return new Answer(profile.figures(column.column()), List.of(profile.note()));
    }

    private static ColumnName shortened(Workspace workspace, Job job, String typed) {
        try (IndexSnapshot index = Indexes.read(workspace)) {
            TableOrColumn named = TableOrColumn.of(job.catalog(), typed, index);
            return new ColumnName(named.table(), named.column().orElseThrow());
        }
    }

    private static ColumnName column(Job job, String typed) {
        try {
            return job.catalog().resolveColumn(typed);
        } catch (WeftException e) {
            if (e.code() == ErrorCode.UNKNOWN_TABLE) {
                // It may as well be a misspelt table, so the whole name is the one to find a suggestion for.
                job.catalog().resolveTable(typed);
            }
            throw e;
        }
    }

    private static Answer view(Job job, String name) {
        Statement.Query all = new Statement.Query("TABLE " + name, 0);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Field field : job.fields(all)) {
            rows.add(row(field.name(), field.type(), ProfileCells.NONE, null, ""));
        }
        return new Answer(
                Rows.of(FIELDS, rows),
                job.catalog().definitionRead(Name.split(name)).filter(Definition::isStored).stream()
                        .map(view -> new Checker(job.shelf(), job, job.cancellation())
                                .standing(view, job.shelf().find(view, job))
                                .describe(view.name()))
                        .toList());
    }

    private static Answer table(Workspace workspace, TableSchema schema) {
        ProfileCells profile = new ProfileCells(workspace, schema.name());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Column column : schema.columns()) {
            rows.add(row(
                    column.name(),
                    column.type(),
                    profile.of(column.name()),
                    column.nativeType(),
                    about(schema, column)));
        }
        return new Answer(
                Rows.of(FIELDS, rows),
                Stream.concat(schema.notes().stream(), Stream.of(profile.note()))
                        .toList());
    }

    private static List<@Nullable Object> row(
            String name, DataType type, List<@Nullable Object> profile, @Nullable String nativeType, String about) {
        List<@Nullable Object> row = new ArrayList<>(List.of(name, type.toString()));
        row.addAll(profile);
        row.add(nativeType);
        row.add(about);
        return row;
    }

    /** What the store declares of a column. */
    private static String about(TableSchema schema, Column column) {
        List<String> facts = new ArrayList<>();
        if (schema.primaryKey().contains(column.name())) {
            facts.add(schema.primaryKey().size() == 1 ? "primary key" : "part of the primary key");
        }
        schema.foreignKeys().stream()
                .filter(key -> key.columns().contains(column.name()))
                .forEach(key -> facts.add("refers to " + key.target()));
        if (column.mostly() != null) {
            facts.add("mostly " + column.mostly());
        }
        if (!column.comment().isEmpty()) {
            facts.add(column.comment());
        }
        return String.join("; ", facts);
    }
}
