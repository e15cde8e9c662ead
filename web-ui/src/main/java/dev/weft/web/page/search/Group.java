package dev.weft.web.page.search;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** A table, or tables that join, with columns for the names of a schema. */
public record Group(List<ShownHit> hits) {
    static List<Group> of(List<ShownHit> hits) {
        return hits.stream()
                .collect(Collectors.groupingBy(hit -> hit.row().text("group"), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Group::new)
                .toList();
    }

    public List<String> tables() {
        return hits.stream().map(hit -> hit.row().text("table")).distinct().toList();
    }

    public List<String> columns() {
        return hits.stream()
                .filter(ShownHit::isColumn)
                .map(ShownHit::name)
                .distinct()
                .toList();
    }

    /** The names that it has no column for. */
    public List<String> missing() {
        return hits.get(0).row().texts("missing");
    }
}
