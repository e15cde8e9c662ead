package dev.weft.linkage.similar;

import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.SetSketch;
import dev.weft.linkage.profile.TableProfile;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A table, and for each of its columns the groups that it is in.
 *
 * @param names the groups of equal names
 * @param values the groups of equal values
 */
@SuppressWarnings("ArrayRecordComponent") // Shapes are never compared as a whole.
record ColumnGroups(TableProfile table, int[] names, int[] values) {
    int width() {
        return names.length;
    }

    ColumnProfile column(int at) {
        return table.columns().get(at);
    }

    /** What tables with the same column names have in common. */
    List<Integer> structure() {
        return Arrays.stream(names).sorted().boxed().toList();
    }

    /** The groups as a set, by which tables that share some are found. */
    SetSketch groups() {
        Set<String> groups = new HashSet<>();
        for (int at = 0; at < width(); at++) {
            groups.add("n" + names[at]);
            groups.add("v" + values[at]);
        }
        return SetSketch.of(groups);
    }

    /** Takes for each column the place of its partner in the other table, or -1. */
    Link linkTo(ColumnGroups other, int[] partners, LinkKind kind, double score, String why) {
        int[] paired =
                IntStream.range(0, width()).filter(at -> partners[at] >= 0).toArray();
        return Link.similarity(
                kind,
                table.name(),
                IntStream.of(paired).mapToObj(at -> column(at).name()).toList(),
                other.table.name(),
                IntStream.of(paired)
                        .mapToObj(at -> other.column(partners[at]).name())
                        .toList(),
                score,
                why);
    }
}
