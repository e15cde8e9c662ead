package dev.weft.mediator;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.discovery.ProfileCells;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.Checker;
import dev.weft.mediator.view.Shelf;
import dev.weft.mediator.view.StoredReading;
import dev.weft.mediator.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a table or view, as rows. */
final class Descriptions {
    private static final List<Field> FIELDS = Stream.of(
                    text("column", "type"), ProfileCells.FIELDS, text("native_type", "about"))
            .flatMap(List::stream)
            .toList();

    private Descriptions() {}

    static Result of(Workspace workspace, Shelf shelf, Job job, String typed) {
        Optional<String> view = job.catalog().definedTable(typed);
        if (view.isPresent()) {
            return view(shelf, job, view.get());
        }
        List<Name> parts = Name.split(typed);
        if (parts.size() < 3 || job.catalog().findTable(parts).isPresent()) {
            return table(workspace, job.session().schema(job.catalog().resolveTable(parts)));
        }
        ColumnName column = column(job, typed);
        ProfileCells profile = new ProfileCells(workspace, column.table());
        return new Result(profile.figures(column.column()), List.of(profile.note()));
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

    private static Result view(Shelf shelf, Job job, String name) {
        Statement.Query all = (Statement.Query) Statement.parse("SELECT * FROM " + name);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Field field :
                Types.fields(job.bound(all, new StoredReading(shelf, job)).getRowType())) {
            rows.add(row(field.name(), field.type(), ProfileCells.NONE, null, ""));
        }
        return new Result(
                Rows.of(FIELDS, rows),
                job.catalog().definitionRead(Name.split(name)).filter(Definition::isStored).stream()
                        .map(view -> new Checker(shelf, job, job.cancellation())
                                .standing(view, shelf.find(view, job))
                                .describe(view.name()))
                        .toList());
    }

    private static Result table(Workspace workspace, TableSchema schema) {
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
        return new Result(
                Rows.of(FIELDS, rows),
                Stream.concat(schema.notes().stream(), Stream.of(profile.note()))
                        .toList());
    }

    private static List<Field> text(String... names) {
        return Stream.of(names).map(name -> new Field(name, DataType.TEXT)).toList();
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
