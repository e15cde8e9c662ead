package dev.weft.linkage.link.name;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.profile.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads names without the words that all their neighbours have, as in {@code wp_posts} and {@code ps_partkey}. */
public final class Naming {
    private static final double NEARLY_ALL = 0.8;
    private static final int FEWEST_NEIGHBOURS = 3;
    private static final int LONGEST_PREFIX = 4;

    private Naming() {}

    /** The schema of a table, as a name that all its tables share. */
    public static TableName schemaOf(TableName table) {
        return new TableName(table.source(), table.schema(), "");
    }

    public static Map<TableName, NameWords> ofTables(Collection<TableName> tables) {
        Map<TableName, NameWords> names = new HashMap<>();
        for (List<TableName> schema :
                tables.stream().collect(groupingBy(Naming::schemaOf)).values()) {
            List<List<String>> words =
                    schema.stream().map(table -> Names.words(table.table())).toList();
            Multiset<String> habits = HashMultiset.create();
            words.forEach(name -> habits.addAll(Set.copyOf(name)));
            // Beside a table called film, that word tells what film_actor is about.
            words.stream().filter(name -> name.size() == 1).forEach(name -> habits.setCount(name.get(0), 0));
            for (int at = 0; at < schema.size(); at++) {
                List<String> own = words.get(at).stream()
                        .filter(word -> !isHabit(habits.count(word), schema.size()))
                        .toList();
                boolean speaks = own.stream().anyMatch(word -> Character.isLetter(word.charAt(0)));
                names.put(schema.get(at), NameWords.of(speaks ? own : words.get(at)));
            }
        }
        return names;
    }

    /** The names of one table's columns, in their order. */
    public static List<NameWords> ofColumns(List<String> columns) {
        List<List<String>> words = columns.stream().map(Names::words).toList();
        Multiset<String> prefixes = HashMultiset.create();
        words.stream().filter(Naming::mayBePrefixed).forEach(name -> prefixes.add(name.get(0)));
        return words.stream()
                .map(name -> mayBePrefixed(name) && isHabit(prefixes.count(name.get(0)), words.size())
                        ? withoutPrefix(name)
                        : NameWords.of(name))
                .toList();
    }

    /** Other tables repeat {@code cust_id} whole, so it keeps its first word. */
    private static NameWords withoutPrefix(List<String> words) {
        NameWords rest = NameWords.of(words.subList(1, words.size()));
        return rest.isBare() ? NameWords.of(words) : rest;
    }

    private static boolean mayBePrefixed(List<String> words) {
        return words.size() > 1
                && words.get(0).length() <= LONGEST_PREFIX
                && !NameWords.of(words.subList(0, 1)).isReference()
                && Character.isLetter(words.get(1).charAt(0));
    }

    private static boolean isHabit(int count, int names) {
        return names >= FEWEST_NEIGHBOURS && count >= NEARLY_ALL * names;
    }
}
