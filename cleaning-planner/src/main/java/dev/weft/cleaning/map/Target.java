package dev.weft.cleaning.map;

import dev.weft.adapters.plan.Plans;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * A table that a map gives: the generated key, and then these columns.
 *
 * @param identity the columns that tell its rows apart, in the order in which they make the key
 */
public record Target(String map, String name, List<Column> columns, List<Integer> identity) {
    public static final String KEY = "id";

    public record Column(String name, Keep keep) {}

    /** Rows that go into a target, with a value for each of its columns. All feeds have the same types. */
    public record Feed(RelNode rows, List<Value> values) {}

    /** One row for each identity that any feed has. */
    public RelNode rows(List<Feed> feeds) {
        RelBuilder b = Plans.builder(feeds.get(0).rows().getCluster());
        for (Feed feed : feeds) {
            b.push(feed.rows())
                    .filter(Value.exists(identityOf(feed.values())))
                    .project(feed.values().stream().map(Value::term).toList(), names(), true);
        }
        return new Mapped(b.union(true, feeds.size()).build(), this);
    }

    public String title() {
        return map + "." + name;
    }

    List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    <T> List<T> identityOf(List<T> row) {
        return identity.stream().map(row::get).toList();
    }

    /** The columns outside the identity, on which rows may disagree. */
    List<Integer> others() {
        return IntStream.range(0, columns.size())
                .filter(at -> !identity.contains(at))
                .boxed()
                .toList();
    }
}
