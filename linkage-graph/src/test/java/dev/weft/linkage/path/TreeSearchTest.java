package dev.weft.linkage.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.link.Overlap;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TreeSearchTest {
    private static TableName table(int number) {
        return TableName.of("s", "t" + number);
    }

    private static Link link(int from, int to, String column) {
        return new Link(
                LinkKind.FOREIGN_KEY,
                table(from),
                List.of(column),
                table(to),
                List.of("id"),
                true,
                1,
                new Overlap(1, 1, 1, 1, 1),
                "");
    }

    @Test
    void findsEachRouteOnceAndNoneToAnIsland() {
        TreeSearch search = new TreeSearch(
                List.of(link(0, 1, "a"), link(0, 1, "b"), link(0, 2, "c"), link(2, 1, "d"), link(3, 3, "e")));
        assertThat(search.connect(List.of(table(0), table(1))))
                .extracting(tree -> tree.links().stream()
                        .map(link -> link.fromColumns().get(0))
                        .toList())
                .containsExactly(List.of("a"), List.of("b"), List.of("c", "d"));
        assertThat(search.connect(List.of(table(0), table(3)))).isEmpty();
    }

    @Test
    void everyAnswerIsATreeWhoseLeavesWereAskedFor() {
        Random random = new Random(2);
        for (int round = 0; round < 30; round++) {
            int size = 3 + random.nextInt(30);
            List<Link> links = new ArrayList<>();
            for (int at = 1; at < size; at++) {
                links.add(link(at, random.nextInt(at), "tree"));
                links.add(link(random.nextInt(size), random.nextInt(size), "extra" + at));
            }
            List<TableName> wanted = random.ints(3, 0, size)
                    .distinct()
                    .mapToObj(TreeSearchTest::table)
                    .toList();

            List<JoinTree> trees = new TreeSearch(links).connect(wanted);

            assertThat(trees.stream().map(tree -> Set.copyOf(tree.links())))
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
            for (JoinTree tree : trees) {
                assertThat(tree.tables()).containsAll(wanted).doesNotHaveDuplicates();
                assertThat(tree.tables())
                        .filteredOn(table -> tree.links().stream()
                                        .filter(link -> link.touches(table))
                                        .count()
                                < 2)
                        .isSubsetOf(wanted);
            }
        }
    }

    @Test
    void aCompleteGraphGivesABoundedAnswer() {
        List<Link> links = new ArrayList<>();
        for (int from = 0; from < 60; from++) {
            for (int to = 0; to < from; to++) {
                links.add(link(from, to, "c" + to));
            }
        }
        assertThat(new TreeSearch(links).connect(List.of(table(0), table(30), table(59))))
                .hasSizeBetween(1, 100);
    }
}
