package dev.weft.mediator.discovery;

import static dev.weft.adapters.data.DataType.BIGINT;
import static dev.weft.adapters.data.DataType.TEXT;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Highlight;
import dev.weft.adapters.data.TableName;
import dev.weft.index.Cover;
import dev.weft.index.Finder;
import dev.weft.index.Hit;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.output.Answer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers {@code search --schema}: a row for each covered name of each group, and one for each bridge. */
public final class SchemaSearch {
    private static final List<Field> FIELDS = Stream.of(
                    List.of(new Field("group", BIGINT), new Field("wanted", TEXT)),
                    Search.HITS,
                    List.of(new Field("missing", DataType.arrayOf(TEXT)), new Field("paths", TEXT)))
            .flatMap(List::stream)
            .toList();
    private static final Pattern SAFE_IN_SHELL = Pattern.compile("[\\p{L}\\p{Nd}_.]+");

    private final Inquiry inquiry;
    private final List<String> names;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final List<List<Highlight>> highlights = new ArrayList<>();

    public SchemaSearch(Inquiry inquiry, List<String> names) {
        this.inquiry = inquiry;
        this.names = names;
    }

    public Answer search(int limit) {
        Set<String> sources = inquiry.sources();
        Set<String> types = inquiry.types();
        Inquiry.checkLimit(limit);
        try (IndexSnapshot index = inquiry.open()) {
            Finder finder = index.finder(sources, types);
            List<List<Cover>> covers = names.stream().map(finder::covers).toList();
            IntStream.range(0, names.size())
                    .filter(name -> covers.get(name).isEmpty())
                    .forEach(name -> inquiry.note("No column matches \"" + names.get(name) + "\"."));
            List<TableName> covering = covers.stream()
                    .flatMap(all -> all.stream()
                            .sorted(Comparator.comparingDouble(Cover::strength).reversed())
                            .limit(limit))
                    .map(Cover::table)
                    .toList();
            // An inclusion may hold by chance, and would pass tables off as a group that have nothing in common.
            List<Link> joins = inquiry.graph(index, covering, 1).joins().stream()
                    .filter(link -> link.kind() != LinkKind.INCLUSION)
                    .filter(link -> sources.isEmpty()
                            || (sources.contains(link.fromTable().source())
                                    && sources.contains(link.toTable().source())))
                    .toList();
            List<TableGroup> groups = inquiry.first(new GroupSearch(covers, joins).best(limit + 1), limit, "groups");
            for (int rank = 1; rank <= groups.size(); rank++) {
                add(rank, groups.get(rank - 1));
            }
            return HighlightedRows.over(inquiry.answer(FIELDS, rows), highlights);
        }
    }

    private void add(long rank, TableGroup group) {
        double score = Inquiry.rounded(group.score());
        List<String> missing = IntStream.range(0, names.size())
                .filter(name -> !group.covers().containsKey(name))
                .mapToObj(names::get)
                .toList();
        int first = rows.size();
        group.covers().forEach((name, cover) -> {
            Hit hit = cover.hit().get();
            String paths = rows.size() == first && !group.links().isEmpty() ? pathsCall(group) : null;
            rows.add(Inquiry.row(
                    rank, names.get(name), hit.table().toString(), hit.column(), score, hit.why(), missing, paths));
            highlights.add(hit.highlights());
        });
        for (TableName bridge : group.bridges()) {
            String why = group.linksOf(bridge).stream()
                    .map(link -> link.otherEnd(bridge).toString())
                    .collect(Collectors.joining(" and ", "joins ", ""));
            rows.add(Inquiry.row(rank, null, bridge.toString(), null, score, why, missing, null));
            highlights.add(List.of());
        }
    }

    private static String pathsCall(TableGroup group) {
        return group.covers().values().stream()
                .map(cover -> SqlNames.table(cover.table()) + "." + SqlNames.identifier(cover.column()))
                .map(name -> SAFE_IN_SHELL.matcher(name).matches() ? name : "'" + name.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "weft paths ", ""));
    }
}
