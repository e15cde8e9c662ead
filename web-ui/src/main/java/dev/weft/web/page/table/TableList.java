package dev.weft.web.page.table;

import dev.weft.adapters.data.TableName;
import dev.weft.mediator.Inventory;
import dev.weft.mediator.SourceOutline;
import dev.weft.mediator.Trust;
import dev.weft.web.call.Call;
import dev.weft.web.page.Urls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One page of the tables and views that pass a filter.
 *
 * @param isAsked whether the sources themselves were asked, rather than their profiles
 * @param total how many pass, on all pages
 */
public record TableList(
        Filter filter, List<SourceOutline> sources, boolean isAsked, List<Entry> entries, int total, int page) {
    private static final int PAGE_SIZE = 50;

    /** Words that a name must all hold, a source or "", and the page that was asked for. */
    public record Filter(String words, String source, int page) {
        boolean keeps(String name) {
            String lower = name.toLowerCase(Locale.ROOT);
            return Stream.of(words.toLowerCase(Locale.ROOT).split("\\s+", -1)).allMatch(lower::contains);
        }

        boolean keeps(SourceOutline tables) {
            return source.isEmpty() || source.equals(tables.name());
        }
    }

    /** A table with what is known of it, or a view, whose source is "". */
    public record Entry(String name, String source, Optional<Inventory.Size> size, Optional<Trust> trust) {
        public static Entry of(Inventory inventory, TableName table) {
            return new Entry(table.toString(), table.source(), inventory.size(table), inventory.trust(table));
        }
    }

    static TableList of(Call call, boolean isAsked) {
        Inventory inventory = call.weft().inventory();
        Filter filter = new Filter(
                call.one("q").orElse(""),
                call.one("source").orElse(""),
                call.whole("page").orElse(1));
        List<SourceOutline> sources = isAsked ? inventory.askSources(call.cancellation()) : inventory.sources();
        // Only the tables of one page are looked up, as there may be thousands.
        List<Supplier<Entry>> passing = new ArrayList<>();
        if (filter.source.isEmpty()) {
            inventory.views().stream()
                    .filter(filter::keeps)
                    .forEach(view -> passing.add(() -> new Entry(view, "", Optional.empty(), Optional.empty())));
        }
        sources.stream()
                .filter(filter::keeps)
                .flatMap(source -> source.tables().stream())
                .filter(table -> filter.keeps(table.toString()))
                .forEach(table -> passing.add(() -> Entry.of(inventory, table)));
        int page = Math.max(1, Math.min(filter.page, pages(passing.size())));
        List<Entry> entries = passing.stream()
                .skip((page - 1L) * PAGE_SIZE)
                .limit(PAGE_SIZE)
                .map(Supplier::get)
                .toList();
        return new TableList(filter, sources, isAsked, entries, passing.size(), page);
    }

    private static int pages(int total) {
        return (total + PAGE_SIZE - 1) / PAGE_SIZE;
    }

    public int pages() {
        return pages(total);
    }

    public List<SourceOutline> chosenSources() {
        return sources.stream().filter(filter::keeps).toList();
    }

    /** Whether a source has yet to tell its tables. */
    public boolean isWaiting() {
        return !isAsked && chosenSources().stream().anyMatch(source -> !source.isProfiled());
    }

    /** The URL of a page of this list. */
    public String url(String path, int number) {
        return Urls.of(path, "q", filter.words, "source", filter.source, "page", number);
    }
}
