package dev.weft.mediator.discovery;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.decision.LinkDecision;
import dev.weft.linkage.link.Overlap;
import dev.weft.linkage.store.GraphStore;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Saves a user's word on a link as a step of the history, so that it outlives any profile. */
public final class LinkReview {
    /** A table, and some of its columns or none. */
    private record End(TableName table, List<String> columns) {}

    /** The commas outside quotes. */
    private static final Pattern COMMA = Pattern.compile("\\s*,\\s*(?=[^\"]*(?:\"[^\"]*\"[^\"]*)*$)");

    private final Inquiry inquiry;
    private final Scope scope;
    private final History history;

    public LinkReview(Inquiry inquiry, History history) {
        this.inquiry = inquiry;
        this.scope = inquiry.scope();
        this.history = history;
    }

    /** Confirms or rejects a link that is known. Its ends may be named in either order. */
    public String decide(boolean holds, String from, String to) {
        try (IndexSnapshot index = inquiry.open()) {
            End one = end(from, index);
            End other = end(to, index);
            List<LinkDecision> known = Stream.concat(
                            inquiry.undecided(index, List.of(one.table(), other.table()), 0).links(one.table()).stream()
                                    .filter(link -> link.kind().joins()
                                            || (!holds && !one.columns().isEmpty()))
                                    .sorted(Comparator.comparing(
                                            link -> !link.kind().joins()))
                                    .map(link -> new LinkDecision(
                                            holds,
                                            link.fromTable(),
                                            link.fromColumns(),
                                            link.toTable(),
                                            link.toColumns())),
                            scope.inForce().links().all().stream()
                                    .map(link -> new LinkDecision(
                                            holds,
                                            link.fromTable(),
                                            link.fromColumns(),
                                            link.toTable(),
                                            link.toColumns())))
                    .distinct()
                    .toList();
            List<LinkDecision> meant = leading(known, one, other);
            if (meant.isEmpty()) {
                meant = leading(known, other, one);
            }
            if (meant.isEmpty()) {
                throw invalidArgument(
                        "There is no link " + (holds ? "to join by " : "") + "between " + from + " and " + to
                                + ". `weft links " + one.table()
                                + "` lists those there are, and `weft links add` makes one.");
            }
            if (meant.size() > 1) {
                throw new WeftException(
                        ErrorCode.AMBIGUOUS_NAME,
                        "That could be the link "
                                + meant.stream().map(Object::toString).collect(Collectors.joining(" or "))
                                + ". Name the columns of one.");
            }
            return save(history, meant.get(0), holds ? "Confirmed" : "Rejected");
        }
    }

    /** Adds a foreign key, and says how well it holds. */
    public String add(String from, String to) {
        try (IndexSnapshot index = inquiry.open()) {
            End columns = end(from, index);
            End key = end(to, index);
            if (columns.columns().isEmpty()
                    || columns.columns().size() != key.columns().size()
                    || columns.equals(key)) {
                throw invalidArgument(
                        "Name the referring columns, and then as many columns of their key, as in `weft links add"
                                + " shop.orders.buyer crm.customers.id`. Part several by commas: shop.lines.part,seller.");
            }
            LinkDecision link = new LinkDecision(true, columns.table(), columns.columns(), key.table(), key.columns());
            Overlap overlap = new AddedLinks(scope, index).measure(link);
            return save(history, link, "Added") + " As profiled, " + overlap.inWords() + "."
                    + (overlap.multipliesRows() ? " The key's values repeat, so a join multiplies rows." : "");
        }
    }

    /** Saves a decision unless it is in force, and says so in a sentence that begins with {@code done}. */
    public static String save(History history, LinkDecision decision, String done) {
        return history.save(now -> now.links().all().contains(decision)
                        ? Optional.empty()
                        : Optional.of(Change.DecideLink.of(decision)))
                .map(step -> done + " the link from " + decision + " as step " + step.id() + ".")
                .orElse("The link from " + decision + " is already " + (decision.holds() ? "confirmed." : "rejected."));
    }

    private static List<LinkDecision> leading(List<LinkDecision> links, End from, End to) {
        return links.stream()
                .filter(link ->
                        fits(from, link.fromTable(), link.fromColumns()) && fits(to, link.toTable(), link.toColumns()))
                .toList();
    }

    private static boolean fits(End end, TableName table, List<String> columns) {
        return end.table().equals(table)
                && (end.columns().isEmpty() || Set.copyOf(end.columns()).equals(Set.copyOf(columns)));
    }

    /** Reads {@code table}, {@code table.a}, {@code table.a,b} or {@code table.a,table.b}. */
    private End end(String typed, GraphStore graph) {
        List<String> parts = COMMA.splitAsStream(typed).toList();
        TableOrColumn first = TableOrColumn.of(scope.catalog(), parts.isEmpty() ? typed : parts.get(0), graph);
        List<String> columns = new ArrayList<>(first.column().stream().toList());
        String prefix = SqlNames.table(first.table()) + ".";
        for (String part : parts.subList(Math.min(1, parts.size()), parts.size())) {
            boolean isWhole = part.regionMatches(
                    true,
                    0,
                    first.table().source() + ".",
                    0,
                    first.table().source().length() + 1);
            ColumnName column = scope.catalog().resolveColumn(isWhole ? part : prefix + part);
            TableOrColumn.checkProfiled(column, graph);
            if (columns.isEmpty() || !column.table().equals(first.table()) || columns.contains(column.column())) {
                throw invalidArgument(
                        typed + " must name different columns of one table, as in shop.lines.part,seller.");
            }
            columns.add(column.column());
        }
        return new End(first.table(), List.copyOf(columns));
    }
}
