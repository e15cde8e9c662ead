package dev.weft.mediator.discovery;

import com.google.common.collect.Sets;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.link.FoundLinks;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkFinder;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.link.model.LogisticModel;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.similar.TableLinks;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the links that may have to read rows: all but the light ones, which it is given. Deferred tables can wait. */
public record HeavyLinks(Scope scope, List<TableProfile> profiles, List<Link> light, Predicate<TableName> deferred) {
    /**
     * All links, the light ones too. Only pairs in which a table changed are measured.
     *
     * @param earlier the links that the last search found
     * @param unreadable the tables that are already known to be out of reach
     */
    public FoundLinks find(
            List<Link> earlier,
            Set<TableName> changed,
            Map<TableName, WeftException> unreadable,
            Consumer<TableName> onMeasured) {
        List<Link> earlierJoins =
                earlier.stream().filter(link -> link.kind().joins()).toList();
        try (PlanRunner runner = scope.runner()) {
            FoundLinks joins = new LinkFinder(runner, scope.types(), profiles, earlierJoins, changed, unreadable)
                    .find(LogisticModel.shipped(), deferred, onMeasured);
            FoundLinks alike = new TableLinks(
                            profiles, light, scope.workspace().config().likeness())
                    .find(runner, earlier, changed, joins.unreadable());
            return new FoundLinks(
                    Stream.of(joins.links(), alike.links(), light)
                            .flatMap(List::stream)
                            .toList(),
                    alike.unreadable(),
                    Sets.union(joins.unfinished(), alike.unfinished()));
        }
    }

    public static List<Link> lightAmong(List<Link> links) {
        return links.stream().filter(link -> link.kind().isLight()).toList();
    }

    /** The tables whose cells are judged otherwise now: one of their foreign keys came, went or leads to new rows. */
    public static Set<TableName> referringOtherwise(List<Link> before, List<Link> after, Set<TableName> changed) {
        Set<Link> old = foreignKeys(before);
        Set<Link> now = foreignKeys(after);
        return Sets.union(old, now).stream()
                .filter(link -> !old.contains(link) || !now.contains(link) || changed.contains(link.toTable()))
                .map(Link::fromTable)
                .collect(Collectors.toSet());
    }

    private static Set<Link> foreignKeys(List<Link> links) {
        return links.stream()
                .filter(link -> link.kind() == LinkKind.FOREIGN_KEY)
                .collect(Collectors.toSet());
    }
}
