package dev.weft.mediator.paths;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.wording.FreeName;
import dev.weft.linkage.link.Bridge;
import dev.weft.linkage.link.JoinCast;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.path.JoinTree;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.mediator.catalog.SqlNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a join tree as a query in Weft's SQL. */
final class PathSql {
    private final JoinTree tree;
    private final boolean recovers;
    private final Function<TableName, TableProfile> profiles;
    private final List<String> aliases = new ArrayList<>();

    PathSql(JoinTree tree, boolean recovers, Function<TableName, TableProfile> profiles) {
        this.tree = tree;
        this.recovers = recovers;
        this.profiles = profiles;
        Set<String> taken = new HashSet<>();
        for (TableName table : tree.tables()) {
            char initial =
                    String.join("", Names.words(table.table())).concat("t").charAt(0);
            aliases.add(unused(initial >= 'a' && initial <= 'z' ? String.valueOf(initial) : "t", taken));
        }
    }

    /** The clauses of a query for the columns in their order. Those that share a name get their table's name in front. */
    static List<String> clauses(JoinPath path, List<ColumnName> columns, Function<TableName, TableProfile> profiles) {
        PathSql writer = new PathSql(path.tree(), path.recovers(), profiles);
        return Stream.concat(
                        Stream.of("SELECT " + writer.selectList(columns), "FROM " + writer.table(0, SqlNames::table)),
                        writer.joinClauses(SqlNames::table))
                .toList();
    }

    String joins() {
        return joins(SqlNames::table);
    }

    /** The {@code FROM} clause, with some text in the place of each table. */
    String joins(Function<TableName, String> reads) {
        return Stream.concat(Stream.of(table(0, reads)), joinClauses(reads)).collect(Collectors.joining(" "));
    }

    private String table(int at, Function<TableName, String> reads) {
        return reads.apply(tree.tables().get(at)) + " " + aliases.get(at);
    }

    private Stream<String> joinClauses(Function<TableName, String> reads) {
        return IntStream.range(1, tree.tables().size()).mapToObj(at -> join(table(at, reads), at));
    }

    private String join(String table, int at) {
        Link link = tree.links().get(at - 1);
        Bridge bridge = link.bridge();
        if (bridge == null) {
            return "JOIN " + table + " ON " + condition(link);
        }
        // A table's alias is a letter and perhaps a number, so this is none.
        String pairs = "pairs" + at;
        String from = meeting(link.fromTable(), bridge.from(), pairs);
        String to = meeting(link.toTable(), bridge.to(), pairs);
        boolean forward = tree.tables().get(at).equals(link.toTable());
        return "JOIN " + bridge.pairs() + " " + pairs + " ON " + (forward ? from : to) + " JOIN " + table + " ON "
                + (forward ? to : from);
    }

    private String meeting(TableName table, Bridge.End end, String pairs) {
        return String.join(
                " AND ",
                IntStream.range(0, end.columns().size())
                        .mapToObj(at -> column(table, end.columns().get(at))
                                + (end.mayBeNull() ? " IS NOT DISTINCT FROM " : " = ") + pairs + "."
                                + SqlNames.identifier(end.inPairs().get(at)))
                        .toList());
    }

    /** A query for all rows and columns of a table, with one column of the table at a link's other end. */
    static String extending(TableName table, Link link, ColumnName added, Function<TableName, TableProfile> profiles) {
        PathSql writer = new PathSql(new JoinTree(List.of(table, added.table()), List.of(link)), false, profiles);
        Set<String> taken = new HashSet<>();
        profiles.apply(table).columns().forEach(column -> unused(column.name(), taken));
        boolean shared = taken.contains(added.column().toLowerCase(Locale.ROOT));
        String name = unused(shared ? added.table().table() + "_" + added.column() : added.column(), taken);
        return "SELECT " + writer.aliases.get(0) + ".*, " + writer.column(added.table(), added.column())
                + (shared ? " AS " + SqlNames.identifier(name) : "")
                + " FROM " + writer.table(0) + " LEFT JOIN " + writer.table(1) + " ON " + writer.condition(link);
    }

    private String selectList(List<ColumnName> columns) {
        Set<String> taken = new HashSet<>();
        List<String> items = new ArrayList<>();
        for (ColumnName column : columns) {
            boolean shared = columns.stream()
                            .filter(other -> other.column().equalsIgnoreCase(column.column()))
                            .count()
                    > 1;
            String name = unused(shared ? column.table().table() + "_" + column.column() : column.column(), taken);
            items.add(column(column.table(), column.column())
                    + (name.equals(column.column()) ? "" : " AS " + SqlNames.identifier(name)));
        }
        return String.join(", ", items);
    }

    private String table(int at) {
        return SqlNames.table(tree.tables().get(at)) + " " + aliases.get(at);
    }

    private String condition(Link link) {
        List<ColumnProfile> from = profiles.apply(link.fromTable()).columnsNamed(link.fromColumns());
        List<ColumnProfile> to = profiles.apply(link.toTable()).columnsNamed(link.toColumns());
        if (link.kind().isTyped()) {
            return typedCondition(link, from.get(0));
        }
        return String.join(
                " AND ",
                IntStream.range(0, from.size())
                        .mapToObj(at -> reference(link, from.get(at), to.get(at)) + " = "
                                + comparable(link.toTable(), to.get(at), from.get(at)))
                        .toList());
    }

    private String reference(Link link, ColumnProfile column, ColumnProfile key) {
        String value = comparable(link.fromTable(), column, key);
        return recovers && link.overlap().nearRows() > 0 && JoinCast.isSpelt(column, key)
                ? "NEAREST_KEY(" + value + ", (SELECT " + SqlNames.identifier(key.name()) + " FROM "
                        + SqlNames.table(link.toTable()) + "))"
                : value;
    }

    /** The type is named, so that the query keeps its meaning whatever becomes of the profiles. */
    private String typedCondition(Link link, ColumnProfile from) {
        List<String> arguments = new ArrayList<>(List.of(column(link.fromTable(), from.name())));
        link.toColumns().forEach(name -> arguments.add(column(link.toTable(), name)));
        if (link.kind() == LinkKind.SAME || link.toColumns().size() > 1) {
            arguments.add(
                    Dialect.quoteText(Objects.requireNonNull(from.typing()).family()));
        }
        return link.kind().name() + "(" + String.join(", ", arguments) + ")";
    }

    private String comparable(TableName table, ColumnProfile column, ColumnProfile other) {
        String name = column(table, column.name());
        return JoinCast.of(column, other)
                .map(type -> "TRY_CAST(" + name + " AS " + type + ")")
                .orElse(name);
    }

    String alias(TableName table) {
        return aliases.get(tree.tables().indexOf(table));
    }

    String column(TableName table, String column) {
        return alias(table) + "." + SqlNames.identifier(column);
    }

    private static String unused(String wanted, Set<String> taken) {
        return FreeName.of(wanted, "", name -> taken.add(name.toLowerCase(Locale.ROOT)));
    }
}
