package dev.weft.cleaning.detect;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import dev.weft.cleaning.count.Census;
import dev.weft.cleaning.count.CodedRows;
import dev.weft.cleaning.count.Counting;
import dev.weft.linkage.profile.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Discovers which columns follow from which others. The rows that share a value of the left one are a group. */
public final class Dependencies {
    private static final double LEAST_SURPRISE = 10;
    private static final int FEWEST_REPEATS = 10;
    private static final int MOST_FOR_A_COLUMN = 4;
    private static final int MOST = 200;

    /** What holds a year, or no letter, names a period sooner than a source. */
    private static final Pattern PERIOD = Pattern.compile("(19|20)\\d\\d|^\\P{L}*$");

    private final Counting table;
    private final List<ColumnDoubts> columns;
    private final Map<Integer, boolean[]> muted = new HashMap<>();
    private @Nullable CodedRows mutedIn;

    /** A dependency, and the number of rows that bear it out. */
    private record Found(ObservedDependency dependency, double support) {
        boolean isOfReports() {
            return dependency.sort() == ObservedDependency.Sort.REPORTS;
        }
    }

    private Dependencies(Counting table, List<ColumnDoubts> columns) {
        this.table = table;
        this.columns = columns;
    }

    /** The best few for each column. */
    public static List<ObservedDependency> discover(Counting table, List<ColumnDoubts> columns) {
        Dependencies search = new Dependencies(table, columns);
        List<Found> found = new ArrayList<>();
        for (ColumnDoubts left : columns) {
            if (canGroup(left)) {
                found.addAll(search.from(left));
            }
        }
        found.sort(Comparator.comparingDouble(Found::support).reversed());
        keepOneSubjectOfReports(found);
        Multiset<Integer> taken = HashMultiset.create();
        List<ObservedDependency> best = new ArrayList<>();
        for (Found each : found) {
            ObservedDependency it = each.dependency();

            if (best.size() < MOST && taken.count(it.right()) < MOST_FOR_A_COLUMN) {
                taken.add(it.right());
                best.add(it);
            }
        }
        return best;
    }

    /** Sources report on one kind of thing. The columns on which they disagree are too dirty to group by. */
    private static void keepOneSubjectOfReports(List<Found> found) {
        Map<Integer, Double> support = new TreeMap<>();
        found.stream()
                .filter(Found::isOfReports)
                .forEach(it -> support.merge(it.dependency().left(), it.support(), Double::sum));
        if (!support.isEmpty()) {
            int subject = Collections.max(support.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            found.removeIf(it -> it.isOfReports() && it.dependency().left() != subject);
            Set<Integer> disputed = found.stream()
                    .filter(Found::isOfReports)
                    .map(it -> it.dependency().right())
                    .collect(Collectors.toSet());
            found.removeIf(it -> disputed.contains(it.dependency().left()));
        }
    }

    /** Equal measurements are a coincidence. */
    private static boolean canGroup(ColumnDoubts column) {
        DataType type = Subject.valueType(column.column());
        return column.counts().distinct() > 1
                && column.counts().repeats() > 0
                && (type.isInteger() || !type.isNumber());
    }

    private List<Found> from(ColumnDoubts column) {
        Census counts = column.counts();
        int left = counts.column();
        CodedRows grid = table.repeating(counts);
        int[][] all = grid.groups(left);
        boolean[] doubted = muted(grid, left);
        List<int[]> groups = IntStream.range(0, all.length)
                .filter(code -> all[code].length > 1 && !doubted[code])
                .mapToObj(code -> all[code])
                .toList();
        List<Agreement> others = IntStream.range(0, columns.size())
                .filter(right -> right != left && columns.get(right).counts().distinct() > 1)
                .mapToObj(right -> Agreement.measure(grid, groups, right, muted(grid, right)))
                .filter(it -> it.repeats() > 0)
                .toList();
        boolean areCopies = 2 * counts.distinct() > counts.filled() && areCopies(others, counts.rows());
        boolean areReports = others.stream().filter(Dependencies::isDisputed).count() > 1 && hasSources(grid, others);
        List<Found> found = new ArrayList<>();
        for (Agreement it : others) {
            double trust = trustAsRule(it);
            ObservedDependency.Sort sort = ObservedDependency.Sort.RULE;
            if (areReports && isDisputed(it)) {
                sort = ObservedDependency.Sort.REPORTS;
                trust = 0.95;
            } else if (trust == 0 && areCopies && mayBeCopied(it)) {
                sort = ObservedDependency.Sort.DUPLICATES;
                trust = 0.9;
            }
            if (trust > 0) {
                Counting.Pair pair = new Counting.Pair(left, it.right());
                double support = (double) counts.repeats() * it.share() * it.share() * trust;
                found.add(new Found(new ObservedDependency(pair, sort, it.share(), it.chance(), trust), support));
            }
        }
        return found;
    }

    private static double trustAsRule(Agreement it) {
        if (it.repeats() < FEWEST_REPEATS || it.groups() < 2 || it.surprise() < LEAST_SURPRISE) {
            return 0;
        } else if (it.share() >= 0.9 && it.unexplained() <= 0.2) {
            return it.share() >= 0.97 ? 0.95 : it.scatter() >= 0.5 || it.repeats() > 20 * it.groups() ? 0.9 : 0.5;
        }
        boolean isNoisy = it.share() >= 0.7 && it.unexplained() <= 0.35 && it.repeats() >= 3 * it.groups();
        return isNoisy && it.scatter() >= 0.7 ? 0.85 : 0;
    }

    /** Rows are copies if they agree on most columns, and on more than any two of so many rows would by chance. */
    private boolean areCopies(List<Agreement> others, long rows) {
        double surprise = 0;
        double agreed = 0;
        for (Agreement it : others) {
            ColumnDoubts right = columns.get(it.right());
            surprise += it.share() * Math.log((double) right.counts().distinct());
            agreed += it.share();
        }
        return agreed >= Math.max(2, 0.55 * others.size()) && surprise >= Math.log((double) rows) + 3;
    }

    /** Copies have keys and time stamps of their own. A few copies cannot show which those are, so names and types must. */
    private boolean mayBeCopied(Agreement it) {
        Column column = columns.get(it.right()).column();
        boolean isOwn = Names.looksLikeIdentifier(column.name())
                || (column.type().isTemporal() && !column.type().equals(DataType.DATE));
        return it.share() >= 0.5 || (it.repeats() < 4 && !isOwn);
    }

    private static boolean isDisputed(Agreement it) {
        return it.share() >= 0.3
                && it.share() < 0.97
                && it.share() >= 4 * it.chance()
                && it.surprise() >= 5 * LEAST_SURPRISE;
    }

    /**
     * Whether some column names sources: a few names, each of which reports on many of the groups, and once on each.
     * Without one, a weak dependency is as likely a price that changed as a fact in dispute.
     */
    private boolean hasSources(CodedRows grid, List<Agreement> others) {
        return others.stream().anyMatch(it -> {
            double reports = it.repeats() + it.groups();
            return Subject.valueType(columns.get(it.right()).column()).equals(DataType.TEXT)
                    && it.share() < 0.05
                    && it.scatter() > 0.95
                    && !grid.texts(it.right()).stream().allMatch(PERIOD.asPredicate())
                    && it.repeats() >= 2 * it.groups()
                    && reports / it.groups() >= 0.2 * grid.texts(it.right()).size();
        });
    }

    private boolean[] muted(CodedRows grid, int column) {
        if (!grid.equals(mutedIn)) {
            muted.clear();
            mutedIn = grid;
        }
        return muted.computeIfAbsent(column, unused -> {
            List<String> texts = grid.texts(column);
            boolean[] doubted = new boolean[texts.size()];
            for (int code = 0; code < doubted.length; code++) {
                doubted[code] = columns.get(column).isSuspect(texts.get(code));
            }
            return doubted;
        });
    }
}
