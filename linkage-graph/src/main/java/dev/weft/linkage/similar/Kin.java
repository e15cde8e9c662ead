package dev.weft.linkage.similar;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.wording.Plurals;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Unfolds the stored similarity links, so that each member of a group has the links of the group. For one thread. */
public final class Kin {
    /** A column, or with no columns a table, as an end of the links of one kind. */
    private record Node(LinkKind kind, TableName table, List<String> columns) {
        static Node of(LinkKind kind, TableName table, List<String> columns) {
            return new Node(kind, table, kind.isLight() ? columns : List.of());
        }

        static Node from(Link link) {
            return of(link.kind(), link.fromTable(), link.fromColumns());
        }

        static Node to(Link link) {
            return of(link.kind(), link.toTable(), link.toColumns());
        }
    }

    private final Function<TableName, List<Link>> stored;
    private final Map<TableName, Map<Node, List<Link>>> read = new HashMap<>();

    /** Takes what gives a table's stored links, in and out. */
    public Kin(Function<TableName, List<Link>> stored) {
        this.stored = stored;
    }

    /** Whether a stored link leads from a member of a group to its leader. */
    static boolean isMembership(Link link) {
        return link.score() == 1 && (link.kind().isLight() || link.toTable().compareTo(link.fromTable()) < 0);
    }

    /** A table's links to its own group and some others, best first. They leave from it, but for those of its holders. */
    Stream<Link> of(TableName table, LinkKind kind, int groups) {
        return of(Node.of(kind, table, List.of()), groups);
    }

    /** A column's links to its own group and some others, best first. They leave from it. */
    Stream<Link> of(ColumnName column, LinkKind kind, int groups) {
        return of(Node.of(kind, column.table(), List.of(column.column())), groups);
    }

    /** The best similarity links of a table and of some of its columns, up to a number per kind. */
    public List<Link> best(TableName table, List<String> columns, int most) {
        List<Link> links = new ArrayList<>();
        for (LinkKind kind : LinkKind.values()) {
            if (kind.isLight()) {
                columns.forEach(column -> of(new ColumnName(table, column), kind, most)
                        .limit(most)
                        .forEach(links::add));
            } else if (!kind.joins()) {
                of(table, kind, most).limit(most).forEach(links::add);
            }
        }
        return links;
    }

    private Stream<Link> of(Node node, int groups) {
        Optional<Link> toLeader = at(node).stream()
                .filter(link -> isMembership(link) && Node.from(link).equals(node))
                .findFirst();
        Node leader = toLeader.map(Node::to).orElse(node);
        List<Link> members = members(leader);
        Stream<Link> equal = Stream.concat(
                        toLeader.stream(),
                        members.stream()
                                .filter(member -> !Node.to(member).equals(node))
                                .map(member -> toLeader.map(up -> chain(up, member, member))
                                        .orElse(member)))
                .map(link -> inGroup(link, members.size() + 1));
        Stream<Link> others = at(leader).stream()
                .filter(link -> link.score() < 1)
                .sorted(Comparator.comparingDouble((Link link) -> -link.score())
                        .thenComparing(link -> Node.from(link).equals(leader) ? link.toTable() : link.fromTable()))
                .limit(groups)
                .flatMap(link -> {
                    boolean leaves = Node.from(link).equals(leader);
                    Link out = leaves ? link : link.reversed();
                    Link own = toLeader.map(up -> chain(up, out, out)).orElse(out);
                    List<Link> further = members(Node.to(out));
                    return Stream.concat(Stream.of(own), further.stream().map(member -> chain(own, member, own)))
                            .map(each -> leaves || each.kind() != LinkKind.SUBSUMES ? each : each.reversed());
                });
        return Stream.concat(equal, others);
    }

    /** The links from a leader to the other members of its group. */
    private List<Link> members(Node leader) {
        return at(leader).stream()
                .filter(link -> isMembership(link) && Node.to(link).equals(leader))
                .sorted(Comparator.comparing(Link::fromTable))
                .map(Link::reversed)
                .toList();
    }

    private List<Link> at(Node node) {
        return read.computeIfAbsent(node.table(), table -> {
                    Map<Node, List<Link>> byNode = new HashMap<>();
                    for (Link link : stored.apply(table)) {
                        Stream.of(Node.from(link), Node.to(link))
                                .filter(end -> end.table().equals(table))
                                .forEach(end -> byNode.computeIfAbsent(end, unused -> new ArrayList<>())
                                        .add(link));
                    }
                    return byNode;
                })
                .getOrDefault(node, List.of());
    }

    /** The link across two that meet, with the score and reason of a third. */
    static Link chain(Link first, Link second, Link meaning) {
        List<String> from = new ArrayList<>();
        List<String> to = new ArrayList<>();
        for (int at = 0; at < first.toColumns().size(); at++) {
            int middle = second.fromColumns().indexOf(first.toColumns().get(at));
            if (middle >= 0) {
                from.add(first.fromColumns().get(at));
                to.add(second.toColumns().get(middle));
            }
        }
        return Link.similarity(
                meaning.kind(), first.fromTable(), from, second.toTable(), to, meaning.score(), meaning.why());
    }

    private static Link inGroup(Link link, int size) {
        String group = " (a group of " + Plurals.grouped(size, link.kind().isLight() ? "column" : "table") + ")";
        return size == 2
                ? link
                : Link.similarity(
                        link.kind(),
                        link.fromTable(),
                        link.fromColumns(),
                        link.toTable(),
                        link.toColumns(),
                        1,
                        link.why() + group);
    }
}
