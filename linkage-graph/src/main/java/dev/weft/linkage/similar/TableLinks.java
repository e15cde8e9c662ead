package dev.weft.linkage.similar;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.link.FoundLinks;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the similar-structure and subsumes links, among the tables that the light links bring together. */
public final class TableLinks {
    private final TableShapes shapes;
    private final Likeness likeness;

    /** Takes the links that {@link LightLinks} found among these tables. */
    public TableLinks(List<TableProfile> tables, List<Link> light, Likeness likeness) {
        this.shapes = new TableShapes(tables, light, likeness);
        this.likeness = likeness;
    }

    /**
     * Searches. Rows that were found to agree are compared again only if one of their tables changed.
     *
     * @param earlier the links that the last search found
     * @param changed the tables that were profiled since then
     * @param unreadable the tables that are already known to be out of reach
     */
    public FoundLinks find(
            PlanRunner runner, List<Link> earlier, Set<TableName> changed, Map<TableName, WeftException> unreadable) {
        int[][] near = new int[shapes.size()][];
        Arrays.parallelSetAll(near, shapes::near);
        FoundLinks subsumed = new Subsumptions(shapes, new RowCheck(runner), earlier, changed, unreadable).find(near);
        List<Link> links = new ArrayList<>(subsumed.links());
        links.addAll(new Structures(shapes, likeness).find(near));
        return new FoundLinks(links, subsumed.unreadable(), subsumed.unfinished());
    }
}
