package dev.weft.mediator.federation;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.planner.KeyRoutes.Route;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.planner.RemoteScan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Restricts a part to the join keys that the engine already holds, where their real number makes that pay. */
final class KeySending {
    private static final int MOST_KEYS = 500_000;
    private static final int BATCH_KEYS = 50_000;

    /** Keeps a request well inside what any store accepts, MongoDB's 16 MB above all. */
    private static final int BATCH_CHARACTERS = 1_000_000;

    /** A store that refuses such batches is offered ones this many times smaller, for a limit on a statement's length. */
    private static final int SMALLER = 10;

    /** With more keys for each value of the target, most of its rows would come anyway. */
    private static final double LARGEST_SHARE = 0.6;

    private static final Set<Kind> SENDABLE = EnumSet.of(
            Kind.SMALLINT,
            Kind.INTEGER,
            Kind.BIGINT,
            Kind.DECIMAL,
            Kind.DOUBLE,
            Kind.TEXT,
            Kind.DATE,
            Kind.TIMESTAMP,
            Kind.TIMESTAMPTZ);

    private final EngineJob engine;
    private final Schedule schedule;

    private record Keys(Route route, List<Object> values, double share) {}

    KeySending(EngineJob engine, Schedule schedule) {
        this.engine = engine;
        this.schedule = schedule;
    }

    /** Returns the share of the part's rows that is expected to be left. */
    double restrict(PlanPart part, Map<PlanPart, LocalScan> held) {
        Map<RelNode, LocalScan> heldRoots = new HashMap<>();
        held.forEach((giver, rows) -> heldRoots.put(giver.root(), rows));
        List<Keys> available = new ArrayList<>();
        for (Route route : schedule.routesTo(part)) {
            long most = Math.min(MOST_KEYS, schedule.mostKeys(route, part.work()));
            if (held.keySet().containsAll(schedule.givers(route))
                    && most > 0
                    && SENDABLE.contains(Types.of(route.key().getType()).kind())) {
                RelNode rows = Nodes.replace(route.from().node(), heldRoots);
                List<Object> values = read(rows, route.from().term(), most + 1);
                if (values.size() <= most) {
                    available.add(new Keys(route, values, schedule.share(route, values.size())));
                }
            }
        }
        available.sort(Comparator.comparingDouble(Keys::share));
        double share = 1;
        Set<RexNode> restricted = new HashSet<>();
        for (Keys keys : available) {
            if (keys.share() <= LARGEST_SHARE
                    && keys.values().size() <= schedule.mostKeys(keys.route(), part.work() * share)
                    && restricted.add(keys.route().key())) {
                send(part, keys);
                share *= keys.share();
            }
        }
        return share;
    }

    private List<Object> read(RelNode rows, RexNode key, long most) {
        RelBuilder builder = Plans.on(rows).project(key);
        RelNode keys = builder.filter(builder.isNotNull(builder.field(0)))
                .distinct()
                .sortLimit(null, Literals.integer(most), builder.fields())
                .build();
        return engine.query(keys, List.of()).toList().stream()
                .map(row -> requireNonNull(row.get(0)))
                .toList();
    }

    private void send(PlanPart part, Keys keys) {
        RelNode current = part.filteredScan();
        String origin = schedule.givers(keys.route()).stream()
                .map(giver -> " from fragment " + giver.number())
                .collect(Collectors.joining(" and"));
        if (keys.values().isEmpty()) {
            part.restrict(
                    LogicalValues.createEmpty(current.getCluster(), current.getRowType()),
                    Optional.of("no keys" + origin));
            return;
        }
        List<RexNode> batches = conditions(keys, 1);
        RemoteScan scan = part.sent().orElse(null);
        if (scan == null || batches.isEmpty()) {
            return;
        }
        Optional<RemoteScan> restricted = scan.where(keys.route().key(), batches);
        if (restricted.isEmpty()) {
            List<RexNode> smaller = conditions(keys, SMALLER);
            if (smaller.size() > batches.size()) {
                restricted = scan.where(keys.route().key(), smaller);
                batches = restricted.isPresent() ? smaller : batches;
            }
        }
        if (restricted.isPresent()) {
            String note = Plurals.count(keys.values().size(), "key")
                    + origin
                    + (batches.size() > 1 ? ", in " + batches.size() + " batches" : "");
            part.restrict(Nodes.replace(current, Map.of(scan, restricted.get())), Optional.of(note));
        } else if (batches.size() == 1) {
            // The store sends all its rows, but fewer are kept, and fewer keys go on from them.
            part.restrict(LogicalFilter.create(current, batches.get(0)), Optional.empty());
        }
    }

    /** One condition for each batch, or none if some key cannot be written. */
    private static List<RexNode> conditions(Keys keys, int divisor) {
        DataType type = Types.of(keys.route().from().term().getType());
        List<RexNode> conditions = new ArrayList<>();
        List<RexNode> operands = new ArrayList<>(List.of(keys.route().key()));
        int characters = 0;
        for (Iterator<Object> values = keys.values().iterator(); values.hasNext(); ) {
            Object value = values.next();
            try {
                operands.add(Literals.of(value, type));
            } catch (WeftException outOfRange) {
                return List.of();
            }
            characters += value instanceof String text ? text.length() : 0;
            if (operands.size() > BATCH_KEYS / divisor
                    || characters > BATCH_CHARACTERS / divisor
                    || !values.hasNext()) {
                conditions.add(Expressions.call(Comparisons.IN, operands));
                operands = new ArrayList<>(List.of(keys.route().key()));
                characters = 0;
            }
        }
        return conditions;
    }
}
