package dev.weft.web.page.paths;

import dev.weft.mediator.JoinWays;
import dev.weft.mediator.TableLink;
import dev.weft.web.page.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ways as the page shows them. What depends on the budget is given for each stop of the slider. */
public record Ranking(PathsPage page, JoinWays found, boolean mayWrite) {
    /** A way and its place with no budget, which gives it a letter and a line that it keeps at any rank. */
    public record Entry(int place, JoinWays.Way way, String route) {
        public String letter() {
            return String.valueOf((char) ('A' + place));
        }

        public String look() {
            return "tone-" + (5 - place % 6) + " dash-" + place % 4;
        }

        public String cleanliness(int stop) {
            return Figures.percent(way.cleanliness().get(stop));
        }

        public String cleanlinessByStop() {
            return byStop(way.cleanliness(), Figures::percent);
        }

        public String rankByStop() {
            return byStop(way.ranks(), String::valueOf);
        }

        public boolean mayBeChance() {
            return way.joins().stream().anyMatch(join -> join.kind().equals("inclusion"));
        }

        public String basis() {
            return switch (way.basis()) {
                case "exact" -> "counted on all rows";
                case "sample" -> "estimated from a sample";
                default -> "estimated from the profiles";
            };
        }
    }

    /** Where the slider stands. */
    public int stop() {
        return found.budgets().indexOf((long) page.budget());
    }

    public List<Entry> entries() {
        return IntStream.range(0, found.ways().size())
                .mapToObj(place -> new Entry(
                        place, found.ways().get(place), route(found.ways().get(place))))
                .sorted(Comparator.comparing(entry -> entry.way.ranks().get(stop())))
                .toList();
    }

    /** A way's tables, and what sets it apart from other ways through the same. */
    private String route(JoinWays.Way way) {
        List<JoinWays.Way> alike = found.ways().stream()
                .filter(other -> Set.copyOf(other.tables()).equals(Set.copyOf(way.tables())))
                .toList();
        String own = way.joins().stream()
                .map(TableLink::from)
                .filter(end -> alike.stream()
                        .anyMatch(other ->
                                other.joins().stream().map(TableLink::from).noneMatch(end::equals)))
                .map(end -> end.table().local() + "." + String.join("+", end.columns()))
                .collect(Collectors.joining(" and "));
        return way.tables().stream().map(table -> table.name().local()).collect(Collectors.joining(" · "))
                + (own.isEmpty() ? "" : ", by " + own)
                + (way.recovers() ? ", with nearest keys" : "");
    }

    public boolean hasDoubts() {
        return found.ways().stream().anyMatch(way -> way.cost() > 0);
    }

    public String budgetByStop() {
        return byStop(found.budgets(), String::valueOf);
    }

    public String checksByStop() {
        return byStop(found.budgets(), Ranking::checks);
    }

    public static String checks(long budget) {
        return budget == 0 ? "no checks" : Figures.count(budget, "check");
    }

    private static <T> String byStop(List<T> values, Function<T, String> text) {
        return values.stream().map(text).collect(Collectors.joining("|"));
    }
}
