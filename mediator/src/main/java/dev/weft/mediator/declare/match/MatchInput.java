package dev.weft.mediator.declare.match;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.match.Fingerprinted;
import dev.weft.cleaning.match.Key;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * A relation that is matched.
 *
 * @param key the columns of its {@code KEY} clause, if it has one
 */
public record MatchInput(Phrase relation, String alias, List<Phrase> key) {
    private static final Set<String> KEY_WORDS = Set.of(
            "key",
            "similarity",
            "learn",
            "threshold",
            "block",
            "sort",
            "cluster",
            "by",
            "source",
            "resolve",
            "weight",
            "referenced");

    /** The input that a match or a fusion begins with. */
    public static MatchInput first(Clauses clauses) {
        clauses.expect("on");
        return parse(clauses, "a");
    }

    static MatchInput parse(Clauses clauses, String usualAlias) {
        Phrase relation = clauses.relation();
        String alias = clauses.alias(KEY_WORDS).orElse(usualAlias);
        List<Phrase> key = clauses.accept("key") ? clauses.columns() : List.of();
        return new MatchInput(relation, alias, key);
    }

    /** The source's table that it names. */
    public Optional<TableName> table(Binding binding) {
        return Keyed.table(binding.rows(relation)).map(TableSchema::name);
    }

    /** What its rows are known by. */
    public RowKey rowKey(Binding binding) {
        if (key.isEmpty()) {
            return table(binding).map(binding::key).orElse(RowKey.FINGERPRINT);
        }
        RelDataType row = binding.rows(relation).getRowType();
        return new RowKey(
                RowKey.Origin.CONFIGURED,
                keyParts(row, binding).stream()
                        .flatMap(column -> RelOptUtil.InputFinder.bits(column).asList().stream())
                        .map(row.getFieldNames()::get)
                        .toList());
    }

    /** Whether both name the same rows. */
    boolean isSame(MatchInput other, Binding binding) {
        return relation.text().equals(other.relation.text())
                || binding.rows(relation).deepEquals(binding.rows(other.relation));
    }

    /** Its columns, and then its row id. A key of one column keeps its type. */
    public RelNode withIds(Binding binding) {
        RelNode rows = binding.rows(relation);
        RelBuilder b = Plans.on(rows);
        List<RexNode> columns = b.fields();
        Optional<RowKey> pinned = key.isEmpty() ? table(binding).map(binding::key) : Optional.empty();
        RexNode id;
        if (!key.isEmpty()) {
            id = id(keyParts(rows.getRowType(), binding));
        } else if (pinned.isEmpty()) {
            return new Fingerprinted(rows);
        } else if (pinned.get().isFingerprint()) {
            b.push(Keyed.withOccurrence(binding.runner(), rows));
            id = RowKey.withOccurrence(b.field(columns.size()), b.field(columns.size() + 1));
        } else {
            b.push(Keyed.withParts(rows, pinned.get()));
            id = id(b.fields().subList(columns.size(), b.fields().size()));
        }
        return b.project(
                        Stream.concat(b.fields().stream().limit(columns.size()), Stream.of(id))
                                .toList(),
                        rows.getRowType().getFieldNames(),
                        true)
                .build();
    }

    private List<RexNode> keyParts(RelDataType row, Binding binding) {
        return key.stream()
                .map(column -> binding.expression(column, List.of(Map.entry(alias, row))))
                .toList();
    }

    private static RexNode id(List<RexNode> parts) {
        return parts.size() == 1 ? Key.plain(parts.get(0)) : RowKey.written(parts);
    }
}
