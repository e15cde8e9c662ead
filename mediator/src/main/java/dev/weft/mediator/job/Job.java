package dev.weft.mediator.job;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.measure.Measures;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.semantic.TypedOperations;
import dev.weft.mediator.sql.ColumnLabels;
import dev.weft.mediator.sql.QueryBinder;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.sql.Watcher;
import dev.weft.mediator.view.Shelf;
import dev.weft.mediator.view.StoredReading;
import dev.weft.mediator.view.ViewJob;
import dev.weft.mediator.workspace.Config;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** One call's view of the workspace, which stays the same throughout, and the session that runs its plans. */
public record Job(
        Config config,
        InForce inForce,
        Readings readings,
        Session session,
        Quality quality,
        TypedOperations typed,
        Shelf shelf,
        Cancellation cancellation)
        implements ViewJob {
    public Catalog catalog() {
        return readings.catalog();
    }

    @Override
    public RelNode bound(Statement.Query query, Watcher watcher) {
        return quality.binder(readings, session, watcher).bind(query);
    }

    /** A bound plan with {@code COMPLETENESS} and {@code TIMELINESS} written out. */
    public RelNode measured(RelNode bound) {
        return new Measures(session, catalog(), config).rewrite(bound);
    }

    @Override
    public RelNode writtenOut(RelNode bound) {
        return typed.rewrite(measured(bound));
    }

    /** A plan with {@code CLEANLINESS} and {@code SUSPECTS} worked out from the scores. */
    public RelNode traced(RelNode plan) {
        return quality.rewrite(session, plan);
    }

    /** A query's plan as far as it can be had without reading rows, with all views expanded, also the stored. */
    public RelNode plan(Statement.Query query) {
        return measured(binder().bind(query));
    }

    @Override
    public RelNode typedPlan(Statement.Query query) {
        return typed.rewrite(plan(query));
    }

    /** A query's columns, as a user sees them. */
    public List<Field> fields(Statement.Query query) {
        return ColumnLabels.labelled(Types.fields(bound(query, storedReading()).getRowType()));
    }

    /** A watcher that lets one query read the stored rows of materialized views. */
    public StoredReading storedReading() {
        return new StoredReading(shelf, this);
    }

    /** Binds all that a definition gives, and the table that it lies over. */
    public void planParts(Definition definition) {
        List<String> names =
                new ArrayList<>(definition.table().map(SqlNames::table).stream().toList());
        List<String> parts =
                definition.kind() == Definition.Kind.VIEW ? List.of("") : binder().with(definition, Declaration::parts);
        parts.forEach(part ->
                names.add(Dialect.quote(definition.name()) + (part.isEmpty() ? "" : "." + Dialect.quote(part))));
        names.forEach(name -> plan(new Statement.Query("TABLE " + name, 0)));
    }

    public QueryBinder binder() {
        return quality.binder(readings, session);
    }

    /** What the user should know about the tables and scores that were read so far. */
    @Override
    public List<String> notes() {
        return Stream.of(typed.notes(), readings.notes(), quality.notes())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void close() {
        session.close();
    }
}
