package dev.weft.linkage.link.candidate;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.SetMultimap;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.profile.TableProfile;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The tables that are parts of one series, such as monthly or regional exports: those of one source that have the same
 * columns, and names that differ only in numbers and months, or in one word of several. They list the same products or
 * people, so their columns include each other, but none refers to another.
 */
public final class Series {
    private static final String ANY_WORD = "*";
    private static final Set<String> MONTHS = Stream.of("en", "de", "fr", "es", "it", "pt", "nl")
            .map(Locale::forLanguageTag)
            .flatMap(language -> Arrays.stream(Month.values())
                    .flatMap(month -> Stream.of(TextStyle.FULL, TextStyle.SHORT)
                            .map(style -> month.getDisplayName(style, language))))
            .flatMap(month -> Names.words(month).stream())
            .collect(toSet());

    private record Form(String source, Set<List<String>> columns, List<String> name) {}

    private final Map<TableName, TableName> firsts = new HashMap<>();
    private final Multiset<TableName> sizes = HashMultiset.create();

    public Series(Collection<TableProfile> tables) {
        SetMultimap<String, String> inColumns = HashMultimap.create();
        tables.forEach(table ->
                table.columns().forEach(column -> inColumns.putAll(table.name().source(), Names.words(column.name()))));
        Map<Form, TableName> byForm = new HashMap<>();
        for (TableProfile table :
                tables.stream().sorted(Comparator.comparing(TableProfile::name)).toList()) {
            List<Form> forms = forms(table, inColumns.get(table.name().source()));
            TableName first = forms.stream()
                    .map(byForm::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(table.name());
            forms.forEach(form -> byForm.putIfAbsent(form, first));
            firsts.put(table.name(), first);
            sizes.add(first);
        }
    }

    /** A word that columns use too names a thing and not a part: beside {@code size_id}, dim_size is no sibling of dim_hue. */
    private static List<Form> forms(TableProfile table, Set<String> inColumns) {
        TableName name = table.name();
        Set<List<String>> columns = table.columns().stream()
                .map(column -> Names.words(column.name()))
                .collect(toSet());
        List<String> stem = Names.words(name.local()).stream()
                .filter(word -> !Character.isDigit(word.charAt(0)) && !MONTHS.contains(word))
                .toList();
        List<Form> forms = new ArrayList<>(List.of(new Form(name.source(), columns, stem)));
        for (int at = 0; stem.size() > 1 && at < stem.size(); at++) {
            if (!inColumns.contains(stem.get(at))) {
                List<String> pattern = new ArrayList<>(stem);
                pattern.set(at, ANY_WORD);
                forms.add(new Form(name.source(), columns, pattern));
            }
        }
        return forms;
    }

    /** The table that stands for this one's series, which is itself if it has no sibling. */
    TableName first(TableName table) {
        return firsts.getOrDefault(table, table);
    }

    public boolean isPart(TableName table) {
        return sizes.count(first(table)) > 1;
    }

    /** How many words a part's name shares with a table's: to {@code orders_may}, {@code stock_may} is the closest. */
    public static int closeness(TableName table, TableName part) {
        return Multisets.intersection(
                        HashMultiset.create(Names.words(table.local())), HashMultiset.create(Names.words(part.local())))
                .size();
    }

    public boolean areSiblings(TableName one, TableName other) {
        return !one.equals(other) && first(one).equals(first(other));
    }
}
