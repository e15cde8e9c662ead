package dev.weft.linkage.similar;

import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.TableProfile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** All tables in order of name, and what the light links say of their columns. No other pairs of tables are compared. */
final class TableShapes {
    /** Names that score less share a word such as "id" or "date", and little else. */
    private static final double SAME_MEANING = 0.6;

    /** A link to a larger group than this says little about any of its tables. */
    private static final int SMALL_GROUP = 8;

    final ColumnGraph names;
    final ColumnGraph values;
    private final List<ColumnGroups> shapes;
    private final int[][] neighbours;
    private final Likeness likeness;

    TableShapes(List<TableProfile> profiles, List<Link> light, Likeness likeness) {
        List<TableProfile> tables = profiles.stream()
                .sorted(Comparator.comparing(TableProfile::name))
                .toList();
        this.likeness = likeness;
        this.names = new ColumnGraph(tables, light, LinkKind.SIMILAR_NAME, SAME_MEANING);
        this.values = new ColumnGraph(tables, light, LinkKind.SIMILAR_VALUES, 0);
        this.shapes = IntStream.range(0, tables.size())
                .mapToObj(at -> new ColumnGroups(tables.get(at), names.groupsOf(at), values.groupsOf(at)))
                .toList();
        this.neighbours =
                NearSets.among(shapes.stream().map(ColumnGroups::groups).toList(), likeness);
    }

    int size() {
        return shapes.size();
    }

    ColumnGroups get(int at) {
        return shapes.get(at);
    }

    /** The places of the tables that have most columns equal to this one's, and of those with most that are similar. */
    int[] near(int at) {
        ColumnGroups shape = shapes.get(at);
        Map<Integer, Double> votes = new HashMap<>();
        for (int column = 0; column < shape.width(); column++) {
            vote(names, shape.names()[column], votes);
            vote(values, shape.values()[column], votes);
        }
        IntStream similar = votes.entrySet().stream()
                .sorted(Map.Entry.<Integer, Double>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(Math.max(likeness.best(), Likeness.USUAL.best()))
                .mapToInt(Map.Entry::getKey);
        return IntStream.concat(IntStream.of(neighbours[at]), similar)
                .filter(other -> other != at)
                .distinct()
                .toArray();
    }

    /** One column gives each table one vote at most. */
    private static void vote(ColumnGraph graph, int group, Map<Integer, Double> votes) {
        Set<Integer> voted = new HashSet<>();
        IntStream.concat(
                        IntStream.of(group),
                        graph.linked(group).keySet().stream().mapToInt(other -> other))
                .filter(other -> graph.tablesOf(other).length <= SMALL_GROUP)
                .flatMap(other -> IntStream.of(graph.tablesOf(other)))
                .filter(voted::add)
                .forEach(table -> votes.merge(table, 1.0, Double::sum));
    }
}
