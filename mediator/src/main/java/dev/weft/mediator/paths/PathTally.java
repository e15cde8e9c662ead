package dev.weft.mediator.paths;

import dev.weft.mediator.paths.PathCells.Read;
import dev.weft.mediator.paths.PathTrust.Checks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out a path's {@link PathTrust}: from its result's rows or a sample of them, or else from its columns' means. */
final class PathTally {
    /** About how sure the detectors are of a reference that finds no key. */
    private static final double ERROR_OF_DANGLING = 0.9;

    /** Result rows whose source cells score alike. Scores rise as their cells are checked. */
    private static final class Alike {
        final long rows;
        final double[] scores;

        Alike(long rows, double[] scores) {
            this.rows = rows;
            this.scores = scores;
        }
    }

    /** A source cell, by the place of its column and the key of its row. */
    private record Cell(int column, String row) {}

    /** Cells that a review comes to together, and the rows that they are met in. */
    private record Turn(int column, double urgency, double cells, List<Alike> met) {}

    private final PathCells path;
    private final Map<Cell, List<Alike>> doubted = new LinkedHashMap<>();
    private long rows;
    private double cleanRows;

    PathTally(PathCells path) {
        this.path = path;
    }

    /** Counts some result rows, by the score of each column's cell, and the key of its row if that has any doubt. */
    void add(long count, double[] scores, List<@Nullable String> keys) {
        Alike alike = new Alike(count, scores);
        rows += count;
        cleanRows += count * path.cleanliness(scores);
        for (int at = 0; at < scores.length; at++) {
            String key = keys.get(at);
            if (key != null && scores[at] < path.columns().get(at).score().usual()) {
                doubted.computeIfAbsent(new Cell(at, key), unused -> new ArrayList<>())
                        .add(alike);
            }
        }
    }

    long rows() {
        return rows;
    }

    /** The trust of a result of so many rows, of which those counted are all or a sample. Asked once. */
    PathTrust trust(double resultRows) {
        double share = rows == 0 ? 1 : Math.min(1, rows / resultRows);
        List<Turn> turns = new ArrayList<>();
        doubted.forEach((cell, met) -> {
            Read column = path.columns().get(cell.column);
            long seen = met.stream().mapToLong(alike -> alike.rows).sum();
            double reach = reach(seen, share, resultRows / column.rows());
            double error = 1 - met.get(0).scores[cell.column];
            turns.add(new Turn(cell.column, path.urgency(column, error, reach), seen / share / reach, met));
        });
        return inTurn(turns, resultRows);
    }

    /**
     * The number of result rows that a cell is met in. Where a sample shows it no more often than chance would any
     * row of its table, it is taken for an ordinary one, and stands for others that the sample missed.
     */
    private static double reach(long seen, double share, double usualReach) {
        double expected = usualReach * share;
        boolean standsOut = seen > expected + 4 * Math.sqrt(expected) + 2;
        return standsOut ? seen / share : Math.min(seen / share, Math.max((double) seen, usualReach));
    }

    /** The estimate that reads nothing: columns err independently, and each row of a table is met as often as any other. */
    static PathTrust evenly(PathCells path, double resultRows) {
        double[] means =
                path.columns().stream().mapToDouble(PathTally::meanInResult).toArray();
        PathTally tally = new PathTally(path);
        tally.rows = 1;
        tally.cleanRows = path.cleanliness(means);
        List<Alike> all = List.of(new Alike(1, means));
        List<Turn> turns = new ArrayList<>();
        for (int at = 0; at < means.length; at++) {
            Read column = path.columns().get(at);
            double cells = (double) (column.score().doubted() - column.dangling());
            if (cells > 0) {
                double error = (column.score().usual() - means[at]) * column.rows() / cells;
                turns.add(new Turn(at, path.urgency(column, error, resultRows / column.rows()), cells, all));
            }
        }
        return tally.inTurn(turns, resultRows);
    }

    /** Dangling cells count as lost rows, so their doubt is not counted again here. */
    private static double meanInResult(Read column) {
        double usual = column.score().usual();
        double doubt = column.rows() * (usual - column.score().cleanliness()) - column.dangling() * usual;
        return Math.max(0, usual - Math.max(0, doubt) / Math.max(1, column.rows() - column.dangling()));
    }

    /** Mending a dangling reference brings back rows that are about as clean as the rest, so it gains nothing. */
    private PathTrust inTurn(List<Turn> turns, double resultRows) {
        for (int at = 0; at < path.columns().size(); at++) {
            Read column = path.columns().get(at);
            if (column.dangling() > 0) {
                double reach = resultRows / Math.max(1, column.rows() - column.dangling());
                turns.add(new Turn(
                        at, path.urgency(column, ERROR_OF_DANGLING, reach), (double) column.dangling(), List.of()));
            }
        }
        turns.sort(Comparator.comparingDouble(Turn::urgency).reversed());
        List<Checks> checks = new ArrayList<>();
        for (Turn turn : turns) {
            Read column = path.columns().get(turn.column);
            // With no rows counted, a turn is of a whole column, whose other cells stay as they are.
            double after = doubted.isEmpty() ? column.score().usual() : 1;
            double gained = 0;
            for (Alike alike : turn.met) {
                double before = path.cleanliness(alike.scores);
                alike.scores[turn.column] = after;
                gained += alike.rows * (path.cleanliness(alike.scores) - before);
            }
            append(checks, new Checks(turn.cells, column.cost(), gained / Math.max(1, rows) / turn.cells));
        }
        return new PathTrust(rows == 0 ? 1 : cleanRows / rows, checks);
    }

    private static void append(List<Checks> checks, Checks more) {
        Checks last = checks.isEmpty() ? null : checks.get(checks.size() - 1);
        if (last != null && last.cost() == more.cost() && last.gain() == more.gain()) {
            checks.set(checks.size() - 1, new Checks(last.cells() + more.cells(), more.cost(), more.gain()));
        } else {
            checks.add(more);
        }
    }
}
