package dev.weft.cleaning.layer;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Which of a table's layers a query needs, in which order, and how early each of its conditions can be tested.
 *
 * <pre>
 * WHERE state = 'OR', over NEAREST(city), DEFAULT(state), DEFAULT(phone)   =&gt;   DEFAULT(state), state = 'OR', NEAREST(city)
 * </pre>
 *
 * The rule on the phone is dropped, as nothing reads it, and the costly rule comes late. A condition cannot pass a layer
 * that writes its column, nor one that judges rows together, unless it keeps or drops whole groups: the majority among
 * some rows is not that among all.
 *
 * @param tests for each number of layers from none to all, the conditions to test after so many
 * @param dropped the layers that change nothing which the query reads
 */
record Placement(List<Layer> layers, List<List<RexNode>> tests, List<Layer> dropped) {
    /** Every rule in its order, with no condition among them. Repairs are still left to the columns that are read. */
    static Placement asDeclared(List<Layer> declared, ImmutableBitSet read) {
        List<Layer> layers = declared.stream()
                .filter(layer ->
                        !(layer instanceof Repaired repairs) || (read.get(repairs.column()) && !repairs.isIdle()))
                .toList();
        return new Placement(layers, Collections.nCopies(layers.size() + 1, List.of()), List.of());
    }

    static Placement of(List<Layer> declared, ImmutableBitSet read, List<RexNode> conditions) {
        ImmutableBitSet wanted = conditions.stream().map(Conditions::fields).reduce(read, ImmutableBitSet::union);
        List<Layer> layers = new ArrayList<>();
        List<Layer> dropped = new ArrayList<>();
        for (Layer layer : Lists.reverse(declared)) {
            if (layer.removes()
                    || (layer.writes().intersects(wanted)
                            && !(layer instanceof Repaired repairs && repairs.isIdle()))) {
                layers.add(0, layer);
                wanted = wanted.union(layer.reads());
            } else if (!(layer instanceof Repaired)) {
                dropped.add(0, layer);
            }
        }
        putCostlyLate(layers);
        List<List<RexNode>> tests = Stream.<List<RexNode>>generate(ArrayList::new)
                .limit(layers.size() + 1L)
                .toList();
        for (RexNode condition : conditions) {
            int place = layers.size();
            while (place > 0 && passes(condition, layers.get(place - 1))) {
                place--;
            }
            tests.get(place).add(condition);
        }
        return new Placement(layers, tests, dropped);
    }

    private static void putCostlyLate(List<Layer> layers) {
        for (int start = layers.size() - 2; start >= 0; start--) {
            for (int at = start;
                    at + 1 < layers.size()
                            && layers.get(at).isCostly()
                            && !layers.get(at + 1).isCostly()
                            && commute(layers.get(at), layers.get(at + 1));
                    at++) {
                Collections.swap(layers, at, at + 1);
            }
        }
    }

    private static boolean commute(Layer one, Layer other) {
        return !affects(one, other) && !affects(other, one);
    }

    private static boolean affects(Layer one, Layer other) {
        return one.writes().intersects(other.reads().union(other.writes()))
                || (one.removes() && (other.group().isPresent() || one.reads().intersects(other.reads())));
    }

    private static boolean passes(RexNode condition, Layer layer) {
        ImmutableBitSet fields = Conditions.fields(condition);
        // A rule that removes what a condition would fail on must come first.
        boolean shielded = layer.removes() && layer.reads().intersects(fields) && !Conditions.cannotFail(condition);
        return !shielded
                && !layer.writes().intersects(fields)
                && layer.group().map(group -> group.contains(fields)).orElse(true);
    }
}
