package dev.weft.linkage.decision;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.Respelling;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.Overlap;
import dev.weft.linkage.store.GraphStore;
import dev.weft.linkage.store.StoredProfile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** A graph whose links are as the user would have them. A decision waits while one of its columns is not profiled. */
public final class DecidedGraph implements GraphStore {
    private final GraphStore found;
    private final LinkDecisions decisions;
    private final Function<LinkDecision, Overlap> meter;
    private final Map<LinkDecision, Overlap> measured = new ConcurrentHashMap<>();
    private final Supplier<List<Link>> joins;

    /** Takes what counts the rows of a link that no profile run found. */
    public DecidedGraph(GraphStore found, LinkDecisions saved, Function<LinkDecision, Overlap> meter) {
        this.found = found;
        this.decisions = new LinkDecisions(
                saved.all().stream().map(decision -> spelt(decision, found)).toList());
        this.meter = meter;
        this.joins = Suppliers.memoize(() -> decisions.applyTo(found.joins(), this::measure));
    }

    private static LinkDecision spelt(LinkDecision decision, GraphStore graph) {
        return decision.spelt(
                table -> graph.profile(table).isPresent() ? table : Respelling.table(table, graph.tables()),
                table -> graph.profile(table).stream()
                        .flatMap(stored -> stored.profile().columns().stream())
                        .map(column -> column.name())
                        .toList());
    }

    @Override
    public List<TableName> tables() {
        return found.tables();
    }

    @Override
    public Optional<StoredProfile> profile(TableName table) {
        return found.profile(table);
    }

    @Override
    public List<Link> joins() {
        return joins.get();
    }

    @Override
    public List<Link> joins(TableName table) {
        return ofTable(table, found.joins(table));
    }

    @Override
    public List<Link> links(TableName table) {
        return ofTable(table, found.links(table));
    }

    @Override
    public List<Link> links() {
        return decisions.applyTo(found.links(), this::measure);
    }

    /** A decision between two other tables can overrule a link into this one. */
    private List<Link> ofTable(TableName table, List<Link> links) {
        return decisions.applyTo(links, decision -> decision.touches(table) ? measure(decision) : Optional.empty());
    }

    private Optional<Overlap> measure(LinkDecision decision) {
        return has(decision.fromTable(), decision.fromColumns())
                        && has(decision.toTable(), decision.toColumns())
                        && decision.fromColumns().size() == decision.toColumns().size()
                ? Optional.of(measured.computeIfAbsent(decision, meter))
                : Optional.empty();
    }

    private boolean has(TableName table, List<String> columns) {
        return profile(table)
                .filter(stored -> stored.profile().hasColumns(columns))
                .isPresent();
    }
}
