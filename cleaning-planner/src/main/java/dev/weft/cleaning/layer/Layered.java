package dev.weft.cleaning.layer;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.answer.RowChoice;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A table's stored rows with layers over them. It stays one node until the planner knows which columns a query reads,
 * and then becomes plain algebra:
 *
 * <pre>
 * Layered(city)           Union(
 *   Scan(customers)   =&gt;    Filter(id NOT IN (7, 12), Scan(customers)),
 *                           Project(city = the correction or else city,
 *                             LeftJoin(corrections, Filter(id IN (7, 12), Scan(customers)))))
 * </pre>
 *
 * Filters, join keys and aggregates go to the store through the first branch as if nothing lay over it, and the few
 * rows of the second are always fetched. A query that reads no changed column gets the bare scan.
 */
public final class Layered extends SingleRel {
    private final Corrections corrections;
    private final List<Layer> layers;
    private final Optional<RowNames> names;

    /** Takes the stored rows, and the layers from the lowest up. */
    public Layered(RelNode stored, Corrections corrections, List<Layer> layers) {
        this(stored, corrections, layers, Optional.empty());
    }

    private Layered(RelNode stored, Corrections corrections, List<Layer> layers, Optional<RowNames> names) {
        super(stored.getCluster(), stored.getCluster().traitSet(), stored);
        this.corrections = corrections;
        this.layers = List.copyOf(layers);
        this.names = names;
    }

    /** Whether some cells may hold Weft's guesses. */
    public boolean isRepaired() {
        return layers.stream().anyMatch(Repaired.class::isInstance);
    }

    TableSchema schema() {
        return corrections.schema();
    }

    Layered followedBy(RowNames appended) {
        return new Layered(input, corrections, layers, Optional.of(appended));
    }

    /** The same rows as plain algebra. Only these fields are sure to be right. */
    public RelNode lower(ImmutableBitSet used) {
        List<String> read = used.asList().stream()
                .filter(field -> field < schema().columns().size())
                .map(schema().columnNames()::get)
                .toList();
        List<Layer> needed = layers.stream()
                .filter(layer -> read.stream().anyMatch(layer::changes))
                .toList();
        if (needed.isEmpty()) {
            return part(input, List.of(), read);
        }
        RowChoice touched = needed.size() == 1 ? needed.get(0).rows(read) : RowChoice.ALL;
        if (touched.isAll()) {
            return part(input, needed, read);
        }
        RelBuilder b = Plans.on(input);
        RelNode plain = part(Plans.on(input).filter(touched.others(b)).build(), List.of(), read);
        RelNode changed = part(Plans.on(input).filter(touched.chosen(b)).build(), needed, read);
        b.push(plain).push(changed).union(true);
        return shaped(b.peek(), b.fields());
    }

    private RelNode part(RelNode stored, List<Layer> applied, List<String> read) {
        Cells cells = new Cells(stored, schema());
        List<RexNode> appended = names.map(cells::names).orElse(List.of());
        for (Layer layer : applied) {
            read.stream().filter(layer::changes).forEach(column -> layer.apply(cells, column));
        }
        return shaped(
                cells.rows(),
                Stream.concat(cells.values().stream(), appended.stream()).toList());
    }

    private RelNode shaped(RelNode rows, List<RexNode> values) {
        List<RexNode> typed = getRowType().getFieldList().stream()
                .map(field -> Cells.typed(values.get(field.getIndex()), field.getType()))
                .toList();
        return org.apache.calcite.rel.logical.LogicalProject.create(rows, List.of(), typed, getRowType(), Set.of());
    }

    @Override
    protected RelDataType deriveRowType() {
        var row = Types.FACTORY.builder().addAll(SourceTable.rowType(schema()).getFieldList());
        names.ifPresent(appended -> new Cells(input, schema())
                .names(appended)
                .forEach(name -> row.add("row", Types.nullable(name.getType()))));
        return row.uniquify().build();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Layered(sole(inputs), corrections, layers, names);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("layers", layers).item("names", names);
    }
}
