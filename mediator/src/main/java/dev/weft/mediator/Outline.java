package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.sql.Dialect;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.sql.QueryBinder;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.sql.syntax.Placeholders;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The names and types that a database tool lists, as they are at one moment. Each table has a name of two or three
 * parts that a query accepts: its source, its schema if the store has any, and its own. Views lie in {@link #VIEWS}.
 */
public final class Outline implements AutoCloseable {
    /** What stands in place of a source before the name of a view. */
    public static final String VIEWS = QueryBinder.VIEWS;

    private final Job job;
    private final Catalog catalog;

    /** A column of a table or view. */
    public record Column(Field field, boolean isInPrimaryKey, String comment) {}

    Outline(Jobs jobs, Cancellation cancellation) {
        this.job = jobs.start(cancellation);
        this.catalog = job.catalog();
    }

    /** The sources, and {@link #VIEWS}. */
    public List<String> sources() {
        return Stream.concat(catalog.sourceNames().stream(), Stream.of(VIEWS))
                .distinct()
                .sorted()
                .toList();
    }

    public List<TableName> tables(String source) {
        if (holdsViews(source)) {
            return catalog.views().keySet().stream()
                    .map(view -> TableName.of(VIEWS, view))
                    .toList();
        }
        String usual = catalog.source(source).defaultSchema();
        return catalog.tables(source).stream()
                .map(table -> table.schema().isEmpty() ? new TableName(source, usual, table.table()) : table)
                .sorted()
                .toList();
    }

    public boolean holdsViews(String source) {
        return source.equals(VIEWS) && !catalog.sourceNames().contains(VIEWS);
    }

    /** The columns of one of the {@link #tables}. */
    public List<Column> columns(TableName table) {
        if (holdsViews(table.source())) {
            return job.fields(new Statement.Query("TABLE " + Dialect.quote(table.table()), 0)).stream()
                    .map(field -> new Column(field, false, ""))
                    .toList();
        }
        boolean isUsual = table.schema().equals(catalog.source(table.source()).defaultSchema());
        TableSchema schema = job.session().schema(isUsual ? TableName.of(table.source(), table.table()) : table);
        return schema.columns().stream()
                .map(column -> new Column(
                        new Field(column.name(), column.type()),
                        schema.primaryKey().contains(column.name()),
                        column.comment()))
                .toList();
    }

    /** It runs nothing. A statement with a mistake has no fields, and fails when it is run. */
    public StatementShape shape(String statement) {
        int parameters = Placeholders.count(statement);
        try {
            return new StatementShape(
                    parameters,
                    Statement.parse(statement, Collections.nCopies(parameters, null)) instanceof Statement.Query query
                            ? job.fields(query)
                            : List.of());
        } catch (WeftException e) {
            job.cancellation().check();
            return new StatementShape(parameters, List.of());
        }
    }

    @Override
    public void close() {
        job.close();
    }
}
