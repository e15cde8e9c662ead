package dev.weft.mediator.federation;

import dev.weft.mediator.planner.Cleaning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Gathers what a query's steps did, for {@code EXPLAIN ANALYZE}. */
final class Analysis {
    private final long start = System.nanoTime();
    private final List<Cleaning> cleanings = new ArrayList<>();
    private final List<FetchReport> earlier = new ArrayList<>();
    private final Set<String> placement = new LinkedHashSet<>();

    Analysis(Cleaning outermost) {
        cleanings.add(outermost);
    }

    /** Notes a plan that was held, with its fetch unless it stayed on the cluster. */
    void held(Optimized plan, Optional<Fetch> fetch) {
        cleanings.add(plan.cleaning());
        placement.addAll(plan.reasons());
        fetch.filter(it -> !it.parts().isEmpty()).ifPresent(it -> earlier.add(FetchReport.measured(it)));
    }

    /** Ends with the last step, which has given so many rows. Measuring the operators runs them once more. */
    Explanation finish(Fetch last, List<String> notes, List<String> joins, long rows) {
        Explanation.Run run = new Explanation.Run(joins, rows, Duration.ofNanos(System.nanoTime() - start));
        placement.addAll(notes);
        return new Explanation(
                earlier,
                FetchReport.measured(last),
                List.copyOf(placement),
                ofAll(Cleaning::explanation),
                ofAll(Cleaning::operators),
                ofAll(Cleaning::measurements),
                Optional.of(run));
    }

    private <T> List<T> ofAll(Function<Cleaning, List<T>> part) {
        return cleanings.stream().map(part).flatMap(List::stream).distinct().toList();
    }
}
