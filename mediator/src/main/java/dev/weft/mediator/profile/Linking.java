package dev.weft.mediator.profile;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.index.Deferred;
import dev.weft.index.IndexUpdate;
import dev.weft.linkage.link.FoundLinks;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.similar.Likeness;
import dev.weft.mediator.discovery.HeavyLinks;
import dev.weft.mediator.discovery.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Brings the links of an update in line with its tables. */
final class Linking {
    private final IndexUpdate update;
    private final Scope scope;
    private final Stage stage;
    private final Map<TableName, TableProfile> written;
    private final Likeness likeness;
    private final Set<TableName> tables;
    private final Set<TableName> changed;
    private final boolean hasOtherSettings;

    /** Takes the profiles that this run has put in the update. */
    Linking(IndexUpdate update, Map<TableName, TableProfile> written, Scope scope, Stage stage) {
        this.update = update;
        this.written = written;
        this.scope = scope;
        this.stage = stage;
        this.likeness = scope.workspace().config().likeness();
        this.tables = Set.copyOf(update.tables());
        this.changed = update.changed();
        this.hasOtherSettings = !update.isLinkedBy(likeness);
    }

    /** All links, with those that earlier runs left out or could not check. */
    FoundLinks all(Map<TableName, WeftException> unreadable) {
        Set<TableName> open = new HashSet<>(changed);
        open.addAll(update.before().unfinished());
        open.addAll(update.before().deferred().tables());
        update.defer(Deferred.NONE);
        if (open.isEmpty() && !hasOtherSettings) {
            return asBefore();
        }
        open.retainAll(tables);
        stage.begin(tables.size());
        List<TableProfile> profiles = profiles();
        return new HeavyLinks(scope, profiles, light(profiles), table -> false)
                .find(update.linksBefore(), open, unreadable, table -> stage.advance(tables.size()));
    }

    /** The light links, and the earlier heavy ones that can still stand. The rest is deferred. */
    FoundLinks quick() {
        if (changed.isEmpty() && !hasOtherSettings) {
            return asBefore();
        }
        stage.begin(1);
        List<TableProfile> profiles = profiles();
        Map<TableName, TableProfile> byName = Maps.uniqueIndex(profiles, TableProfile::name);
        Set<TableName> deferred = new HashSet<>(hasOtherSettings ? tables : changed);
        deferred.addAll(update.before().deferred().tables());
        List<Link> links = new ArrayList<>();
        for (Link link : update.linksBefore()) {
            if (link.kind().isLight()) {
                continue;
            }
            if (stands(link, byName)) {
                links.add(link);
            } else {
                deferred.add(link.fromTable());
            }
        }
        links.addAll(light(profiles));
        update.defer(new Deferred(Set.copyOf(Sets.intersection(deferred, tables)), Set.of()));
        stage.advance(1);
        return new FoundLinks(links, Map.of(), unfinished());
    }

    /** A join outlasts a change to the rows, if not to its columns. Whether tables are alike does not. */
    private boolean stands(Link link, Map<TableName, TableProfile> profiles) {
        return link.kind().joins()
                ? has(profiles, link.fromTable(), link.fromColumns()) && has(profiles, link.toTable(), link.toColumns())
                : !changed.contains(link.fromTable()) && !changed.contains(link.toTable());
    }

    private static boolean has(Map<TableName, TableProfile> profiles, TableName table, List<String> columns) {
        TableProfile profile = profiles.get(table);
        return profile != null && profile.hasColumns(columns);
    }

    private FoundLinks asBefore() {
        return new FoundLinks(update.linksBefore(), Map.of(), unfinished());
    }

    private Set<TableName> unfinished() {
        return Set.copyOf(update.before().unfinished());
    }

    private List<TableProfile> profiles() {
        return update.tables().stream()
                .map(table -> written.containsKey(table)
                        ? written.get(table)
                        : update.before().profiled(table))
                .toList();
    }

    private List<Link> light(List<TableProfile> profiles) {
        if (changed.isEmpty() && !hasOtherSettings) {
            return HeavyLinks.lightAmong(update.linksBefore());
        }
        try (PlanRunner runner = scope.runner()) {
            return update.findLightLinks(profiles, runner, likeness);
        }
    }
}
