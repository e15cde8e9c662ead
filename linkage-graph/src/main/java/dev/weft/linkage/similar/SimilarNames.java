package dev.weft.linkage.similar;

import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.SetSketch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Links columns by the runs of three letters that the words of their names share (Dice's coefficient). */
final class SimilarNames {
    private record Group(Member leader, SetSketch trigrams, String head) {}

    /** The last word says what a column is: an order's date is not much like an order's id. */
    private static final double KEPT_FOR_ANOTHER_HEAD = 0.75;

    private SimilarNames() {}

    /** What equal names have in common: {@code CustomerID}, {@code customer_id} and {@code customerid} give the same. */
    static String key(String name) {
        String letters = String.join("", Names.words(name));
        return letters.isEmpty() ? name : letters;
    }

    static List<Link> find(List<Member> columns, Likeness likeness) {
        List<Link> links = new ArrayList<>();
        Map<String, String> keys = new HashMap<>();
        Map<String, Member> leaders = new LinkedHashMap<>();
        for (Member member : columns) {
            Member leader =
                    leaders.putIfAbsent(keys.computeIfAbsent(member.column().name(), SimilarNames::key), member);
            if (leader != null) {
                links.add(member.linkTo(leader, LinkKind.SIMILAR_NAME, 1, "the same name"));
            }
        }
        List<Group> groups = leaders.values().stream()
                .map(leader -> new Group(
                        leader,
                        trigrams(leader.column().name()),
                        head(leader.column().name())))
                .sorted(Comparator.comparingInt(group -> group.trigrams().size()))
                .toList();
        int[][] near = NearSets.among(groups.stream().map(Group::trigrams).toList(), likeness);
        BestPairs<Shared> best = new BestPairs<>(likeness);
        for (int at = 0; at < groups.size(); at++) {
            for (int other : near[at]) {
                SetSketch first = groups.get(Math.min(at, other)).trigrams();
                SetSketch second = groups.get(Math.max(at, other)).trigrams();
                Shared shared = Shared.of(first, second);
                boolean isSameHead =
                        groups.get(at).head().equals(groups.get(other).head());
                best.offer(
                        Math.min(at, other),
                        Math.max(at, other),
                        score(shared, first.size() + second.size(), isSameHead),
                        shared);
            }
        }
        links.addAll(best.links(
                groups.size(),
                pair -> groups.get(pair.first())
                        .leader()
                        .linkTo(
                                groups.get(pair.second()).leader(),
                                LinkKind.SIMILAR_NAME,
                                pair.score(),
                                pair.evidence().share() == 1
                                        ? "one name holds the words of the other"
                                        : "the names are alike")));
        return links;
    }

    /** The score that a link between two columns of these names would have. */
    static double score(String one, String other) {
        if (key(one).equals(key(other))) {
            return 1;
        }
        List<SetSketch> both = Stream.of(trigrams(one), trigrams(other))
                .sorted(Comparator.comparingInt(SetSketch::size))
                .toList();
        return score(
                Shared.of(both.get(0), both.get(1)),
                both.get(0).size() + both.get(1).size(),
                head(one).equals(head(other)));
    }

    private static double score(Shared shared, int trigrams, boolean isSameHead) {
        double dice = 2.0 * shared.found() / Math.max(1, trigrams);
        return shared.share() == 1 || isSameHead ? dice : dice * KEPT_FOR_ANOTHER_HEAD;
    }

    /** The start of the last word that is no number, which an abbreviation or a typing error mostly spares. */
    private static String head(String name) {
        String last = Names.words(name).stream()
                .filter(word -> !Character.isDigit(word.charAt(0)))
                .reduce("", (earlier, later) -> later);
        return Names.isIdentifying(last) ? "id" : last.substring(0, Math.min(2, last.length()));
    }

    private static SetSketch trigrams(String name) {
        Set<String> trigrams = new HashSet<>();
        for (String word : Names.words(name)) {
            String padded = "<" + word + ">";
            for (int at = 0; at + 3 <= padded.length(); at++) {
                trigrams.add("#" + padded.substring(at, at + 3));
            }
        }
        return SetSketch.of(trigrams);
    }
}
