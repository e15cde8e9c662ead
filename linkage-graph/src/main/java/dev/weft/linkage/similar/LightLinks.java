package dev.weft.linkage.similar;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the similar-values and similar-name links. It takes near linear time, so it starts afresh
 * each time: the links depend on the profiles alone, and not on the order in which tables came and went.
 */
public final class LightLinks {
    private LightLinks() {}

    public static List<Link> find(
            List<TableProfile> tables, ValueIndex index, PlanRunner runner, ScanMemory scans, Likeness likeness) {
        List<Member> columns = tables.stream()
                .sorted(Comparator.comparing(TableProfile::name))
                .flatMap(table -> table.columns().stream().map(column -> new Member(table.name(), column)))
                .toList();
        ValueLookup lookup = new VastValues(new AbridgedValues(index, runner, scans, columns), runner, columns);
        List<Link> links = new ArrayList<>(SimilarValues.find(columns, lookup, likeness));
        links.addAll(SimilarNames.find(columns, likeness));
        return links;
    }
}
