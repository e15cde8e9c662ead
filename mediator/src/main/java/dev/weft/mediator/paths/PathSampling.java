package dev.weft.mediator.paths;

import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.score.CellScores;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.path.JoinSize;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.discovery.CachedFigures;
import dev.weft.mediator.discovery.Scope;
import dev.weft.mediator.paths.JoinPath.Basis;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.semantic.ColumnTypes;
import dev.weft.mediator.semantic.TypedOperations;
import dev.weft.mediator.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/**
 * Measures a path by running it, whole or on a sample. The sample is of the finest table, the largest that no other
 * refers to, and all other tables are joined to it whole. So each result row is as likely to be seen as any other, and
 * a parent's row is seen as often as the result leans on it.
 */
final class PathSampling {
    private static final double SAMPLED_ROWS = 20_000;
    private static final double FEWEST_SAMPLED_ROWS = 1_000;
    private static final double MOST_RESULT_ROWS = 200_000;

    /** Nothing larger than this is read unless the user asks about cleaning. */
    private static final long LARGE_TABLE = 500_000;

    private final Scope scope;
    private final GraphStore graph;
    private final Quality quality;
    private final Function<TableName, CellScores> scores;

    /** Goes by the scores that were last stored, unless it is to be current. */
    PathSampling(Scope scope, GraphStore graph, Quality quality, boolean current) {
        this.scope = scope;
        this.graph = graph;
        this.quality = quality;
        this.scores = current ? quality::cells : quality::lastCells;
    }

    /** Whether a sample could differ from the profiles. */
    boolean couldTellMore(JoinPath path) {
        return path.cells().doubtsAnyCell()
                || path.tree().tables().stream()
                        .anyMatch(table -> !scope.catalog().answers(table).isEmpty());
    }

    boolean isQuick(JoinPath path) {
        return path.size().rows() * share(path) <= LARGE_TABLE
                && path.tree().tables().stream().allMatch(table -> rowsOf(table) <= LARGE_TABLE);
    }

    JoinPath run(JoinPath path) {
        return measure(path, 1, true);
    }

    /** The sample that an earlier call took, if nothing that it went by has changed. */
    Optional<JoinPath> remembered(JoinPath path) {
        return cache(path).read(() -> basis(path)).map(path::with);
    }

    JoinPath sample(JoinPath path) {
        JoinPath measured = measure(path, share(path), false);
        cache(path).write(basis(path), measured.figures());
        return measured;
    }

    private CachedFigures<JoinPath.Figures> cache(JoinPath path) {
        return new CachedFigures<>(
                scope.workspace().sourceCache(finest(path).source()).resolve("paths"),
                List.of(
                        sql(path).joins(),
                        path.cells().columns().stream()
                                .map(it -> it.name() + " " + it.shown())
                                .toList()),
                JoinPath.Figures.class);
    }

    private List<Object> basis(JoinPath path) {
        List<Object> parts = new ArrayList<>(List.of(scope.inForce().step(), path.cells(), path.size()));
        path.tree().tables().forEach(table -> parts.add(scores.apply(table).file()));
        return parts;
    }

    private double share(JoinPath path) {
        double rows = (double) Math.max(1, rowsOf(finest(path)));
        double share = Math.min(
                SAMPLED_ROWS / rows, MOST_RESULT_ROWS / Math.max(1, path.size().rows()));
        return Math.min(1, Math.max(share, FEWEST_SAMPLED_ROWS / rows));
    }

    /** Without a recount, a table that is read whole is taken to have the rows of its profile. */
    private JoinPath measure(JoinPath path, double share, boolean recount) {
        TableName finest = finest(path);
        SampleSql query = new SampleSql(sql(path), path.cells(), scores, finest, share);
        PathTally tally = new PathTally(path.cells());
        try (PlanRunner runner = scope.runner()) {
            try (Rows rows = runner.run(plan(runner, query.scoredRows()))) {
                while (rows.next()) {
                    query.count(rows, tally);
                }
            }
            long drawn = share == 1 && !recount ? rowsOf(finest) : runner.count(plan(runner, query.drawnRows()));
            JoinSize size = size(path, tally.rows(), drawn, share == 1 ? drawn : rowsOf(finest));
            if (tally.rows() == 0 && size.rows() > 0) {
                return path;
            }
            return path.with(
                    new JoinPath.Figures(size, tally.trust(size.rows()), share == 1 ? Basis.EXACT : Basis.SAMPLE));
        }
    }

    /** The profiles' figure is often exact, so a sample replaces it only where chance cannot explain the difference. */
    private static JoinSize size(JoinPath path, long joined, long drawn, long all) {
        JoinSize known = path.size();
        double expected = known.rows() * drawn / Math.max(1, all);
        if (drawn < all && Math.abs(joined - expected) <= 3 * Math.sqrt(expected) + 1) {
            return known;
        }
        double rows = (double) joined * all / Math.max(1, drawn);
        List<Link> links = path.tree().links();
        boolean onlyLooksUp = links.stream().map(Link::toTable).distinct().count() == links.size()
                && links.stream().noneMatch(link -> link.overlap().multipliesRows());
        double lost = onlyLooksUp
                ? Math.max(0, all - rows)
                : known.rows() == 0 ? known.rowsLost() : known.rowsLost() * rows / known.rows();
        return new JoinSize(rows, lost, known.fanOuts());
    }

    private RelNode plan(PlanRunner runner, String sql) {
        RelNode bound = quality.binder(scope.readings(), runner).bind(new Statement.Query(sql, 0));
        RelNode typed = new TypedOperations(runner, new ColumnTypes(scope.types(), graph::profile)).rewrite(bound);
        return quality.lineage(runner).rewrite(typed);
    }

    private PathSql sql(JoinPath path) {
        return new PathSql(path.tree(), path.recovers(), graph::profiled);
    }

    private TableName finest(JoinPath path) {
        return path.tree().tables().stream()
                .filter(table -> path.tree().links().stream()
                        .noneMatch(link -> link.toTable().equals(table)))
                .max(Comparator.comparingLong(this::rowsOf))
                .orElseThrow();
    }

    private long rowsOf(TableName table) {
        return graph.profiled(table).rows();
    }
}
