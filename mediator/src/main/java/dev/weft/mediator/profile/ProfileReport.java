package dev.weft.mediator.profile;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.Plurals;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** What a profile run did and could not do, in words. Tables may be told of from many threads. */
final class ProfileReport {
    private static final int MOST_NAMED = 5;

    private final Map<TableName, Freshness> tables = new ConcurrentSkipListMap<>();
    private final Set<TableName> local = new ConcurrentSkipListSet<>();
    private final List<String> problems = new ArrayList<>();
    private ErrorCode firstProblem = ErrorCode.SOURCE_FAILED;
    private Set<TableName> resumed = Set.of();
    private List<Link> joins = List.of();
    private boolean defersLinks;

    /** Takes the tables that a stopped run had finished. */
    void resumes(Set<TableName> finished) {
        resumed = finished;
    }

    /** Takes how a table's profile was found. A stale one has been made anew. */
    void table(TableName table, Freshness freshness) {
        tables.put(table, freshness);
    }

    /** Takes a table that the cluster cannot read. */
    void readLocally(TableName table) {
        local.add(table);
    }

    void links(List<Link> all, boolean someAreDeferred) {
        joins = all;
        defersLinks = someAreDeferred;
    }

    void problem(String what, WeftException why) {
        if (problems.isEmpty()) {
            firstProblem = why.code();
        }
        problems.add(what + " " + why.getMessage());
    }

    /** The summary of a run. If it met problems, this throws them with it. */
    List<String> sentences(List<String> more) {
        List<TableName> fresh = found(Freshness.UNCHANGED);
        long done = fresh.stream().filter(resumed::contains).count();
        List<TableName> little = found(Freshness.CHANGED_LITTLE);
        List<String> sentences = new ArrayList<>();
        sentences.add("Profiled " + Plurals.count(found(Freshness.STALE).size(), "table")
                + were(done, "done by a run that was stopped") + were(fresh.size() - done, "unchanged")
                + (little.isEmpty() ? "" : "; " + little.size() + " changed little") + "."
                + (defersLinks ? "" : " " + keys()));
        if (!local.isEmpty()) {
            sentences.add("The cluster cannot read " + named(List.copyOf(local)) + ", so "
                    + (local.size() == 1 ? "it was" : "they were")
                    + " profiled locally. `weft sql --explain` on a table, with this engine, says why.");
        }
        if (!little.isEmpty()) {
            sentences.add("Too few rows changed in " + named(little) + " to pass change_threshold, so search and links"
                    + " go by the last profile. Changes add up; `weft profile --full` does not wait for that.");
        }
        if (defersLinks) {
            sentences.add("Foreign keys, the other heavy links and cell scores are left for later. They are found when"
                    + " you ask about a table, by `weft serve`, or by `weft profile`.");
        }
        sentences.addAll(more);
        return unlessFailed(sentences);
    }

    /** The same for a run that only found links. */
    List<String> sentencesOnLinks() {
        return unlessFailed(List.of("Found the links that a quick profile left out. " + keys()));
    }

    /** The same for a run that only followed an undo or a switch. */
    List<String> sentencesOnCorrections() {
        return unlessFailed(
                tables.isEmpty()
                        ? List.of()
                        : List.of("Profiled " + named(List.copyOf(tables.keySet()))
                                + " again, under the corrections that are now in force."));
    }

    private List<String> unlessFailed(List<String> sentences) {
        if (!problems.isEmpty()) {
            throw new WeftException(firstProblem, String.join("\n", problems) + "\n" + String.join("\n", sentences));
        }
        return sentences;
    }

    private String keys() {
        long foreignKeys = joins.stream()
                .filter(link -> link.kind() == LinkKind.FOREIGN_KEY)
                .count();
        long typed = joins.stream().filter(link -> link.kind().isTyped()).count();
        return "The workspace has " + Plurals.count(foreignKeys, "foreign key")
                + (typed == 0 ? "" : " and " + Plurals.count(typed, "typed link")) + ".";
    }

    private List<TableName> found(Freshness freshness) {
        return tables.keySet().stream()
                .filter(table -> tables.get(table) == freshness)
                .toList();
    }

    private static String named(List<TableName> tables) {
        return Plurals.some(tables, MOST_NAMED);
    }

    private static String were(long count, String state) {
        return count == 0 ? "" : "; " + count + (count == 1 ? " was " : " were ") + state;
    }
}
