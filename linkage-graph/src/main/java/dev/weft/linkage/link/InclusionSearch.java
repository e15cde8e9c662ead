package dev.weft.linkage.link;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.linkage.link.candidate.CandidateFinder;
import dev.weft.linkage.link.candidate.FeatureExtractor;
import dev.weft.linkage.link.candidate.Proposal;
import dev.weft.linkage.link.candidate.Series;
import dev.weft.linkage.link.model.Features;
import dev.weft.linkage.link.model.LinkModel;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds and scores the inclusions that are worth keeping. What to measure is decided from profiles alone, so a run over
 * a few changed tables decides as a run over all does; it only takes the counts of unchanged pairs from before.
 */
final class InclusionSearch {
    static final double LEAST_SCORE = 0.2;

    private static final int CANDIDATES_PER_COLUMN = 8;

    private final Map<TableName, TableProfile> tables;
    private final Series series;
    private final LinkModel model;
    private final OverlapMeter meter;
    private final Map<Ends, Link> earlier;
    private final Set<TableName> changed;
    private final Predicate<TableName> deferred;
    private final Set<TableName> unfinished = new HashSet<>();

    InclusionSearch(
            Map<TableName, TableProfile> tables,
            Series series,
            LinkModel model,
            OverlapMeter meter,
            Map<Ends, Link> earlier,
            Set<TableName> changed,
            Predicate<TableName> deferred) {
        this.deferred = deferred;
        this.tables = tables;
        this.series = series;
        this.model = model;
        this.meter = meter;
        this.earlier = earlier;
        this.changed = changed;
    }

    /** The changed tables for which something could not be measured. */
    Set<TableName> unfinished() {
        return unfinished;
    }

    List<Inclusion> find(Consumer<TableName> onMeasured) {
        CandidateFinder finder = new CandidateFinder(tables.values());
        Map<TableName, List<Proposal>> proposed = new HashMap<>();
        tables.keySet().forEach(table -> proposed.put(table, finder.from(table)));
        List<Proposal> all = proposed.values().stream().flatMap(List::stream).toList();
        FeatureExtractor extractor = new FeatureExtractor(all, series);
        Set<ColumnName> stirred = stirred();

        List<Inclusion> inclusions = new ArrayList<>();
        for (TableProfile table : tables.values()) {
            Set<Ends> declared = new HashSet<>();
            List<Proposal> asked = new ArrayList<>();
            for (ForeignKey key : table.foreignKeys()) {
                finder.declared(table.name(), key)
                        .filter(proposal ->
                                declared.add(PossibleReference.of(proposal).ends()))
                        .ifPresent(asked::add);
            }
            for (Proposal proposal : promising(proposed.getOrDefault(table.name(), List.of()), extractor)) {
                Ends ends = PossibleReference.of(proposal).ends();
                if (!declared.contains(ends) && !wasTurnedDown(proposal, ends, stirred)) {
                    asked.add(proposal);
                }
            }
            meter.prepare(asked.stream()
                    .map(PossibleReference::of)
                    .filter(it -> needsCounting(it.ends()))
                    .toList());
            for (Proposal proposal : asked) {
                measure(
                                proposal,
                                declared.contains(PossibleReference.of(proposal).ends()),
                                extractor)
                        .ifPresent(inclusions::add);
            }
            onMeasured.accept(table.name());
        }

        return inclusions;
    }

    /** The best few proposals of each set of columns that could score high enough to be kept. */
    private List<Proposal> promising(List<Proposal> proposals, FeatureExtractor extractor) {
        record Hope(Proposal proposal, double score) {}
        List<Hope> hopes = proposals.stream()
                .filter(proposal -> proposal.atBest().isInclusion())
                .map(proposal -> new Hope(proposal, model.score(extractor.of(proposal, proposal.atBest()))))
                .filter(hope -> hope.score() >= LEAST_SCORE)
                .sorted(Comparator.comparingDouble(Hope::score).reversed())
                .toList();
        Map<List<Object>, Integer> taken = new HashMap<>();
        List<Proposal> kept = new ArrayList<>();
        for (Hope hope : hopes) {
            if (taken.merge(quota(PossibleReference.of(hope.proposal()).ends()), 1, Integer::sum)
                    <= CANDIDATES_PER_COLUMN) {
                kept.add(hope.proposal());
            }
        }
        return kept;
    }

    /** The parts of a series are counted apart, or they would crowd out other keys, and the part that is meant. */
    private List<Object> quota(Ends ends) {
        if (!series.isPart(ends.to()) || ends.from().equals(ends.to())) {
            return List.of(ends.columns());
        }
        return series.areSiblings(ends.from(), ends.to())
                ? List.of(ends.columns(), "siblings")
                : List.of(ends.columns(), Series.closeness(ends.from(), ends.to()));
    }

    /** The columns whose standing a change may have altered, as they were linked with a table that changed or went. */
    private Set<ColumnName> stirred() {
        Set<ColumnName> stirred = new HashSet<>();
        for (Ends ends : earlier.keySet()) {
            if (ends.touchAny(changed) || !tables.containsKey(ends.from()) || !tables.containsKey(ends.to())) {
                columns(ends).forEach(stirred::add);
            }
        }
        return stirred;
    }

    /**
     * Whether an earlier run has measured this and kept no link. What is predictable would have been kept, so it is new:
     * a change elsewhere has made it promising.
     */
    private boolean wasTurnedDown(Proposal proposal, Ends ends, Set<ColumnName> stirred) {
        return !ends.touchAny(changed)
                && !earlier.containsKey(ends)
                && !proposal.isPredictable()
                && columns(ends).noneMatch(stirred::contains);
    }

    private static Stream<ColumnName> columns(Ends ends) {
        return Stream.concat(
                ends.columns().stream().map(column -> new ColumnName(ends.from(), column)),
                ends.key().stream().map(column -> new ColumnName(ends.to(), column)));
    }

    private Optional<Inclusion> measure(Proposal proposal, boolean declared, FeatureExtractor extractor) {
        PossibleReference candidate = PossibleReference.of(proposal);
        return overlap(candidate)
                .filter(overlap -> declared || Inclusion.containment(overlap).isInclusion())
                .map(overlap -> {
                    Features features = extractor.of(proposal, Inclusion.containment(overlap));
                    // What falls just short of its estimate is kept, or each later run would count it again.
                    double least = proposal.isPredictable() ? LEAST_SCORE : 0;
                    double score = declared ? 1 : Math.max(least, model.score(features));
                    boolean repeats =
                            !candidate.isCompound() && !candidate.key().get(0).isUnique();
                    return new Inclusion(candidate.ends(), declared, repeats, overlap, features, score);
                })
                .filter(inclusion -> inclusion.score() >= LEAST_SCORE);
    }

    private Optional<Overlap> overlap(PossibleReference candidate) {
        Ends ends = candidate.ends();
        Optional<Overlap> before = Optional.ofNullable(earlier.get(ends)).map(Link::overlap);
        if (!needsCounting(ends)) {
            return before;
        }
        Optional<Overlap> now = meter.measure(candidate);
        if (now.isEmpty()) {
            unfinished.add(changed.contains(ends.from()) ? ends.from() : ends.to());
        }
        return now.or(() -> before);
    }

    private boolean needsCounting(Ends ends) {
        return ends.touchAny(changed)
                || !(earlier.containsKey(ends) || deferred.test(ends.from()) || deferred.test(ends.to()));
    }
}
