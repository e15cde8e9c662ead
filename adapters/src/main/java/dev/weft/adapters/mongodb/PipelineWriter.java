package dev.weft.adapters.mongodb;

import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonValue;

/** Writes a plan over one collection as a {@link Pipeline}, from the scan upward. */
final class PipelineWriter {
    /** The server sorts by 32 fields at most, and a key may take two. */
    private static final int MOST_SORT_KEYS = 16;

    private final TableSchema table;
    private final CollectionShape shape;
    private final PipelineTerms terms;
    private final List<BsonDocument> stages = new ArrayList<>();
    private final Set<DocumentField> tested = new LinkedHashSet<>();
    private boolean exact = true;

    private PipelineWriter(TableSchema table, CollectionShape shape) {
        this.table = table;
        this.shape = shape;
        this.terms = new PipelineTerms(shape, tested::add);
    }

    /** Empty if the server cannot do the plan, nor narrow down its filter. */
    static Optional<Pipeline> write(RelNode plan, TableSchema table, CollectionShape shape) {
        PipelineWriter writer = new PipelineWriter(table, shape);
        try {
            List<DocumentField> outputs = writer.write(plan, List.of(), false);
            writer.stages.addAll(Pipeline.projection(outputs, shape));
            writer.tested.retainAll(Set.copyOf(shape.fields()));
            return Optional.of(new Pipeline(writer.stages, outputs, writer.tested, writer.exact))
                    .filter(Pipeline::isSendable);
        } catch (Untranslatable e) {
            return Optional.empty();
        }
    }

    /**
     * Adds the stages for those rows of a node that meet some conditions, and returns where its columns then lie. Each
     * condition is tested as early as it can be, since only the first stage can use an index.
     *
     * @param reduced whether a group or a limit follows; without one, computing is left to the engine, which is faster
     */
    private List<DocumentField> write(RelNode node, List<RexNode> conditions, boolean reduced) {
        if (node instanceof Filter filter) {
            List<RexNode> all = new ArrayList<>(RelOptUtil.conjunctions(filter.getCondition()));
            all.addAll(conditions);
            return write(filter.getInput(), all, reduced);
        }
        if (node instanceof Project project) {
            Passing passing = Passing.of(conditions, project.getProjects());
            return match(
                    project(project, write(project.getInput(), passing.below(), reduced), reduced), passing.above());
        }
        if (node instanceof Aggregate aggregate) {
            RelDataType row = aggregate.getInput().getRowType();
            Passing passing = Passing.of(
                    conditions,
                    aggregate.getGroupSet().asList().stream()
                            .<RexNode>map(key -> RexInputRef.of(key, row))
                            .toList());
            GroupWriter group = new GroupWriter(terms, exactly(aggregate.getInput(), passing.below()));
            List<DocumentField> outputs = group.write(aggregate);
            stages.addAll(group.stages());
            return match(outputs, passing.above());
        }
        if (node instanceof Sort sort && (sort.fetch != null || sort.offset != null)) {
            List<DocumentField> fields = exactly(sort.getInput(), List.of());
            order(sort.getCollation().getFieldCollations(), fields);
            limit(sort);
            return match(fields, conditions);
        }
        if (SourceTable.of(node).isEmpty()) {
            throw new Untranslatable(node.getRelTypeName());
        }
        return match(Lists.transform(table.columns(), column -> shape.field(table.name(), column)), conditions);
    }

    private List<DocumentField> exactly(RelNode node, List<RexNode> conditions) {
        List<DocumentField> fields = write(node, conditions, true);
        if (!exact) {
            throw new Untranslatable("a condition below a group or a limit");
        }
        return fields;
    }

    /** Conditions on a node's columns: those that can be tested on its input, rewritten for that, and the others. */
    private record Passing(List<RexNode> below, List<RexNode> above) {
        static Passing of(List<RexNode> conditions, List<RexNode> columns) {
            Passing passing = new Passing(new ArrayList<>(), new ArrayList<>());
            RexShuttle rewrite = new RexShuttle() {
                @Override
                public RexNode visitInputRef(RexInputRef input) {
                    return columns.get(input.getIndex());
                }
            };
            for (RexNode condition : conditions) {
                List<Integer> used = RelOptUtil.InputFinder.bits(condition).asList();
                if (!used.isEmpty()
                        && used.stream().allMatch(i -> i < columns.size() && columns.get(i) instanceof RexInputRef)) {
                    passing.below.add(condition.accept(rewrite));
                } else {
                    passing.above.add(condition);
                }
            }
            return passing;
        }
    }

    private List<DocumentField> match(List<DocumentField> fields, List<RexNode> conditions) {
        if (!conditions.isEmpty()) {
            MatchWriter writer = new MatchWriter(fields::get, shape.comparesByCodePoint());
            DocumentFilter match = writer.all(conditions).orElseThrow(() -> new Untranslatable("these conditions"));
            // Only a filter of the collection itself may let too much through.
            if (!match.exact() && !stages.isEmpty()) {
                throw new Untranslatable("these conditions");
            }
            stages.add(new BsonDocument("$match", match.query()));
            tested.addAll(writer.tested());
            exact &= match.exact();
        }
        return fields;
    }

    private List<DocumentField> project(Project project, List<DocumentField> input, boolean reduced) {
        BsonDocument computed = new BsonDocument();
        List<DocumentField> outputs = new ArrayList<>();
        for (RexNode expression : project.getProjects()) {
            if (expression instanceof RexInputRef column) {
                outputs.add(input.get(column.getIndex()));
            } else if (reduced) {
                DocumentField field = terms.newField(Types.of(expression.getType()));
                computed.append(field.path().toString(), terms.write(expression, input));
                outputs.add(field);
            } else {
                throw new Untranslatable("a computed column");
            }
        }
        add("$addFields", computed);
        return outputs;
    }

    /** The server puts NULL, and then NaN, before all else. A rank ahead of the key moves them to SQL's places. */
    private void order(List<RelFieldCollation> keys, List<DocumentField> fields) {
        if (keys.size() > MOST_SORT_KEYS) {
            throw new Untranslatable("so many keys");
        }
        BsonDocument ranks = new BsonDocument();
        BsonDocument order = new BsonDocument();
        for (RelFieldCollation key : keys) {
            DocumentField field = fields.get(key.getFieldIndex());
            BsonValue value = terms.read(field);
            boolean descending = key.getDirection().isDescending();
            boolean nullIsLargest = key.nullDirection == RelFieldCollation.NullDirection.UNSPECIFIED
                    || descending == (key.nullDirection == RelFieldCollation.NullDirection.FIRST);
            BsonInt32 direction = new BsonInt32(descending ? -1 : 1);
            boolean isDouble = field.column().type().equals(DataType.DOUBLE);
            if (nullIsLargest || isDouble) {
                String rank = terms.newField(DataType.BIGINT).path().toString();
                BsonValue ofValue =
                        isDouble ? PipelineTerms.call("$toInt", PipelineTerms.isNaN(value)) : new BsonInt32(0);
                ranks.append(
                        rank,
                        PipelineTerms.call(
                                "$cond", PipelineTerms.isNull(value), new BsonInt32(nullIsLargest ? 2 : -1), ofValue));
                order.append(rank, direction);
            }
            order.putIfAbsent(field.path().toString(), direction);
        }
        add("$addFields", ranks);
        add("$sort", order);
    }

    private void limit(Sort sort) {
        if (sort.offset != null) {
            stages.add(new BsonDocument("$skip", count(sort.offset)));
        }
        if (sort.fetch != null) {
            BsonInt64 most = count(sort.fetch);
            stages.add(
                    most.getValue() == 0
                            ? new BsonDocument("$match", DocumentFilter.NOTHING.query())
                            : new BsonDocument("$limit", most));
        }
    }

    private static BsonInt64 count(RexNode node) {
        if (Literals.valueIfConstant(node) instanceof Long count && count >= 0) {
            return new BsonInt64(count);
        }
        throw new Untranslatable("this limit");
    }

    private void add(String stage, BsonDocument fields) {
        if (!fields.isEmpty()) {
            stages.add(new BsonDocument(stage, fields));
        }
    }
}
