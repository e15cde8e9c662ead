package dev.weft.cleaning.layer;

import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import dev.weft.cleaning.score.Marks;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * A table's stored rows under its corrections, its rules in order of creation, and the repairs of {@code WITH CLEANING}.
 * {@link Placement} decides which of these layers a query needs and where its conditions go among them, and {@link
 * Lowering} writes that as plain algebra.
 */
public final class Layered extends CleaningOperator {
    private static final double COSTLY_LAYER = 20;
    private static final double GROUPING_LAYER = 3;

    private final PlanRunner runner;
    private final Corrections corrections;
    private final List<Layer> layers;
    private final List<RowNames> names;
    private final List<RexNode> conditions;

    private Layered(
            PlanRunner runner,
            RelNode stored,
            Corrections corrections,
            List<Layer> layers,
            List<RowNames> names,
            List<RexNode> conditions) {
        super(stored.getCluster(), List.of(stored));
        this.runner = runner;
        this.corrections = corrections;
        this.layers = List.copyOf(layers);
        this.names = names;
        this.conditions = List.copyOf(conditions);
    }

    /** The stored rows under their corrections and then the further layers; the rows themselves if nothing lies over them. */
    public static RelNode over(PlanRunner runner, RelNode stored, Corrections corrections, List<Layer> further) {
        List<Layer> layers = Stream.concat(Corrected.all(corrections).stream(), further.stream())
                .toList();
        ImmutableBitSet ruled = ImmutableBitSet.union(further.stream()
                .map(layer -> layer.writes().intersect(layer.marks()))
                .toList());
        return layers.isEmpty()
                ? stored
                : new Layered(
                        runner,
                        stored,
                        corrections.withSchema(Room.in(corrections.schema(), ruled, stored)),
                        layers,
                        List.of(),
                        List.of());
    }

    static Layered bare(PlanRunner runner, RelNode stored, TableSchema schema) {
        return new Layered(runner, stored, Corrections.none(schema), List.of(), List.of(), List.of());
    }

    /** Whether some cells may hold Weft's guesses. */
    public boolean isRepaired() {
        return layers.stream().anyMatch(Repaired.class::isInstance);
    }

    /** Its corrections, if it is the stored rows under them and nothing more. */
    public Optional<Corrections> correctionsAlone() {
        return names.isEmpty() && layers.stream().allMatch(Corrected.class::isInstance)
                ? Optional.of(corrections)
                : Optional.empty();
    }

    /** What its rules say of its cells, if it has any. */
    public Optional<Marks> marks() {
        List<Layer> declared =
                layers.stream().filter(layer -> !(layer instanceof Repaired)).toList();
        return declared.stream().allMatch(Corrected.class::isInstance)
                ? Optional.empty()
                : Optional.of(new RuleMarks(runner, getInput(0), corrections, declared));
    }

    /** The rows as the last layer finds them. */
    public Cells cellsBelowLast() {
        Cells cells = new Cells(runner, getInput(0), corrections);
        Util.skipLast(layers).forEach(layer -> layer.apply(cells));
        return cells;
    }

    TableSchema schema() {
        return corrections.schema();
    }

    Layered followedBy(RowNames appended) {
        List<RowNames> all = Stream.concat(names.stream(), Stream.of(appended)).toList();
        return new Layered(runner, getInput(0), corrections, layers, all, conditions);
    }

    @Override
    public RelNode given(List<RexNode> wanted) {
        List<RexNode> onColumns = wanted.stream()
                .filter(condition -> Conditions.fields(condition).length()
                        <= schema().columns().size())
                .toList();
        return new Layered(runner, getInput(0), corrections, layers, names, onColumns);
    }

    @Override
    public boolean isCostly() {
        return layers.stream().anyMatch(Layer::isCostly);
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        ImmutableBitSet columns =
                used.intersect(ImmutableBitSet.range(schema().columns().size()));
        Placement placement = planning.optimises()
                ? Placement.of(layers, columns, conditions)
                : Placement.asDeclared(layers, columns);
        return new Lowering(planning, getInput(0), corrections, placement, names, getRowType()).lower();
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        return rowsOf.applyAsDouble(getInput(0));
    }

    @Override
    public double cost(ToDoubleFunction<RelNode> rowsOf) {
        return rows(rowsOf)
                * layers.stream()
                        .mapToDouble(layer ->
                                layer.isCostly() ? COSTLY_LAYER : layer.group().isPresent() ? GROUPING_LAYER : 1)
                        .sum();
    }

    @Override
    protected RelDataType deriveRowType() {
        var row = Types.FACTORY.builder().addAll(SourceTable.rowType(schema()).getFieldList());
        names.forEach(appended -> appended.of(new Cells(runner, getInput(0), corrections))
                .forEach(name -> row.add("row", Types.nullable(name.getType()))));
        return row.uniquify().build();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Layered(runner, sole(inputs), corrections, layers, names, conditions);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("layers", layers.stream().map(Layer::title).toList())
                .item("answers", corrections.holding())
                .item("names", names)
                .item("conditions", conditions);
    }
}
