package dev.weft.linkage.link;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.linkage.link.Candidate.Ends;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the links among profiled tables. Only pairs in which a table changed are measured again. */
public final class LinkFinder {
    private static final double LEAST_INCLUSION = 0.7;
    private static final double LEAST_SCORE = 0.2;
    private static final int CANDIDATES_PER_COLUMN = 20;

    /**
     * All links, best first.
     *
     * @param unreadable the tables that could not be read, with the reason
     * @param unfinished the changed tables that may lack links because of that
     */
    public record Found(List<Link> links, Map<TableName, WeftException> unreadable, Set<TableName> unfinished) {}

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
            } else {
                this.earlier.putIfAbsent(Ends.of(link), link);
            }
        }
        this.library = library;
        this.changed = changed;
        this.meter = new OverlapMeter(runner, unreadable);
        this.typedMeter = new TypedMeter(runner, meter);
    }

    /** Searches, and tells of each table whose links are measured. */
    public Found find(Consumer<TableName> onMeasured) {
        CandidateFinder finder = new CandidateFinder(new KeyIndex(List.copyOf(tables.values()), (part, hashes) -> {
            if (!changed.isEmpty()) {
                meter.readHashes(part.table().name(), part.column().name(), hashes);
            }
        }));
        Map<TableName, List<Ends>> known = earlier.keySet().stream().collect(groupingBy(Ends::from));
        List<Inclusion> inclusions = new ArrayList<>();
        for (TableProfile table : tables.values()) {
            Map<Ends, Candidate> candidates = new LinkedHashMap<>();
            List<Ends> declared = table.foreignKeys().stream()
                    .map(key -> new Ends(table.name(), key.columns(), key.target(), key.targetColumns()))
                    .toList();
            declared.forEach(ends -> resolve(ends).ifPresent(candidate -> candidates.put(ends, candidate)));
            for (Ends ends : known.getOrDefault(table.name(), List.of())) {
                if (!hasChanged(ends) || meter.unreadable().containsKey(ends.to())) {
                    resolve(ends).ifPresent(candidate -> candidates.put(ends, candidate));
                }
            }
            promising(finder.from(table)).forEach(candidate -> candidates.put(candidate.ends(), candidate));
            candidates.forEach((ends, candidate) ->
                    measure(candidate, declared.contains(ends)).ifPresent(inclusions::add));
            onMeasured.accept(table.name());
        }
        List<Link> plain = new Copies(
                        tables, meter, Maps.filterKeys(earlier, ends -> ends != null && !hasChanged(ends)))
                .mend(ForeignKeyChooser.choose(inContext(inclusions)));
        List<Link> typed = new TypedLinks(tables.values(), library, plain, typedMeter, this::typedOverlap).find();
        List<Link> links = Stream.concat(plain.stream(), typed.stream())
                .filter(link -> link.score() >= LEAST_SCORE)
                .sorted(Comparator.comparing((Link link) -> link.kind() == LinkKind.INCLUSION)
                        .thenComparing(Link::kind)
                        .thenComparing(Link::score, Comparator.reverseOrder())
                        .thenComparing(link -> Ends.of(link).toString()))
                .toList();
        return new Found(links, meter.unreadable(), unfinished);
    }

    private Optional<Overlap> typedOverlap(LinkKind kind, Ends ends, Supplier<Optional<Overlap>> measure) {
        Optional<Overlap> before = Optional.ofNullable(earlierTyped.get(List.of(kind, ends)));
        if (!hasChanged(ends)) {
            return before;
        }
        Optional<Overlap> now = measure.get();
        if (now.isEmpty() && Stream.of(ends.from(), ends.to()).anyMatch(meter.unreadable()::containsKey)) {
            unfinished.add(changed.contains(ends.from()) ? ends.from() : ends.to());
            return before;
        }
        return now;
    }

    private boolean hasChanged(Ends ends) {
        return changed.contains(ends.from()) || changed.contains(ends.to());
    }

    private Optional<Candidate> resolve(Ends ends) {
        TableProfile from = tables.get(ends.from());
        TableProfile to = tables.get(ends.to());
        if (from == null || to == null || !has(from, ends.columns()) || !has(to, ends.key())) {
            return Optional.empty();
        }
        return Optional.of(new Candidate(from, from.columnsNamed(ends.columns()), to, to.columnsNamed(ends.key())));
    }

    private static boolean has(TableProfile table, List<String> columns) {
        return columns.stream().allMatch(column -> table.column(column).isPresent());
    }

    /** The best few candidates of each set of columns that could score high enough to be kept. */
    private List<Candidate> promising(List<Candidate> candidates) {
        record Hope(Candidate candidate, double score) {}
        Map<List<String>, Integer> taken = new HashMap<>();
        List<Hope> hopes = candidates.stream()
                .filter(candidate -> hasChanged(candidate.ends()))
                .map(candidate -> new Hope(candidate, LinkScorer.score(FeatureExtractor.atBest(candidate))))
                .filter(hope -> hope.score() >= LEAST_SCORE)
                .sorted(Comparator.comparingDouble(Hope::score).reversed())
                .toList();
        List<Candidate> kept = new ArrayList<>();
        for (Hope hope : hopes) {
            if (taken.merge(hope.candidate().ends().columns(), 1, Integer::sum) <= CANDIDATES_PER_COLUMN) {
                kept.add(hope.candidate());
            }
        }
        return kept;
    }

    private Optional<Inclusion> measure(Candidate candidate, boolean declared) {
        Ends ends = candidate.ends();
        Optional<Overlap> before = Optional.ofNullable(earlier.get(ends)).map(Link::overlap);
        Optional<Overlap> now = before.isPresent() && !hasChanged(ends) ? before : meter.measure(candidate);
        if (now.isEmpty()) {
            unfinished.add(changed.contains(ends.from()) ? ends.from() : ends.to());
        }
        return now.or(() -> before)
                .filter(overlap -> declared || overlap.inclusion() >= LEAST_INCLUSION)
                .map(overlap -> new Inclusion(ends, declared, overlap, FeatureExtractor.of(candidate, overlap)));
    }

    /** Adds the features that depend on the other links, taken from a first choice that is made without them. */
    private static List<Inclusion> inContext(List<Inclusion> inclusions) {
        Set<TableName> claimed = new HashSet<>();
        Set<ColumnName> referring = new HashSet<>();
        List<Link> firstChoice = ForeignKeyChooser.choose(inclusions).stream()
                .filter(link ->
                        link.kind() == LinkKind.FOREIGN_KEY && !link.fromTable().equals(link.toTable()))
                .toList();
        Set<List<TableName>> directions = firstChoice.stream()
                .map(link -> List.of(link.fromTable(), link.toTable()))
                .collect(toSet());
        for (Link link : firstChoice) {
            claimed.add(link.toTable());
            // A table that points at one of its own children, as a team at its captain, is still their parent.
            if (!directions.contains(List.of(link.toTable(), link.fromTable()))) {
                link.fromColumns().forEach(column -> referring.add(new ColumnName(link.fromTable(), column)));
            }
        }
        return inclusions.stream()
                .map(inclusion -> {
                    Ends ends = inclusion.ends();
                    boolean keyRefers =
                            ends.key().stream().allMatch(key -> referring.contains(new ColumnName(ends.to(), key)));
                    Features features = inclusion.features().among(keyRefers, !claimed.contains(ends.to()));
                    return new Inclusion(ends, inclusion.declared(), inclusion.overlap(), features);
                })
                .toList();
    }
}
