package dev.weft.linkage.link;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.link.candidate.Series;
import dev.weft.linkage.link.model.LinkModel;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the links among profiled tables. Only pairs in which a table changed are measured again. */
public final class LinkFinder {
    private final Map<TableName, TableProfile> tables = new LinkedHashMap<>();
    private final Map<Ends, Link> earlier = new HashMap<>();
    private final Map<List<Object>, Overlap> earlierTyped = new HashMap<>();
    private final Set<TableName> changed;
    private final Set<TableName> unfinished = new HashSet<>();
    private final OverlapMeter meter;
    private final TypedMeter typedMeter;
    private final TypeLibrary library;

    /**
     * Prepares one search.
     *
     * @param earlier the links that the last search found
     * @param changed the tables that were profiled since then
     * @param unreadable the tables that are already known to be out of reach
     */
    public LinkFinder(
            PlanRunner runner,
            TypeLibrary library,
            List<TableProfile> profiles,
            List<Link> earlier,
            Set<TableName> changed,
            Map<TableName, WeftException> unreadable) {
        profiles.forEach(profile -> tables.put(profile.name(), profile));
        for (Link link : earlier) {
            if (link.kind().isTyped()) {
                earlierTyped.put(List.of(link.kind(), Ends.of(link)), link.overlap());
            } else if (link.kind().joins()) {
                this.earlier.putIfAbsent(Ends.of(link), link);
            }
        }
        this.library = library;
        this.changed = changed;
        this.meter = new OverlapMeter(runner, unreadable);
        this.typedMeter = new TypedMeter(runner, meter);
    }

    /**
     * Gives all links, best first, and tells of each table whose links are measured.
     *
     * @param deferred the tables that are left for a later search, but for their links with the changed ones
     */
    public FoundLinks find(LinkModel model, Predicate<TableName> deferred, Consumer<TableName> onMeasured) {
        Series series = new Series(tables.values());
        InclusionSearch search = new InclusionSearch(tables, series, model, meter, earlier, changed, deferred);
        List<Inclusion> inclusions = search.find(onMeasured);
        unfinished.addAll(search.unfinished());

        List<Link> plain = new CopyLinks(
                        tables,
                        series,
                        meter,
                        Maps.filterKeys(earlier, ends -> ends != null && !ends.touchAny(changed)))
                .mend(ForeignKeyChooser.choose(inclusions, series));
        List<Link> typed = new TypedLinks(tables.values(), library, plain, typedMeter, this::typedOverlap).find();
        List<Link> links = Stream.concat(plain.stream(), typed.stream())
                .filter(link -> link.score() >= InclusionSearch.LEAST_SCORE)
                .sorted(Comparator.comparing((Link link) -> link.kind() == LinkKind.INCLUSION)
                        .thenComparing(Link::kind)
                        .thenComparing(Link::score, Comparator.reverseOrder())
                        .thenComparing(link -> Ends.of(link).toString()))
                .toList();
        return new FoundLinks(links, meter.unreadable(), unfinished);
    }

    private Optional<Overlap> typedOverlap(LinkKind kind, Ends ends, Supplier<Optional<Overlap>> measure) {
        Optional<Overlap> before = Optional.ofNullable(earlierTyped.get(List.of(kind, ends)));
        if (!ends.touchAny(changed)) {
            return before;
        }
        Optional<Overlap> now = measure.get();
        if (now.isEmpty() && Stream.of(ends.from(), ends.to()).anyMatch(meter.unreadable()::containsKey)) {
            unfinished.add(changed.contains(ends.from()) ? ends.from() : ends.to());
            return before;
        }
        return now;
    }
}
