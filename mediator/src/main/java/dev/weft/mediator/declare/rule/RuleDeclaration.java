package dev.weft.mediator.declare.rule;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.layer.Layer;
import dev.weft.cleaning.layer.Room;
import dev.weft.cleaning.scrub.Effect;
import dev.weft.cleaning.scrub.Rule;
import dev.weft.cleaning.scrub.Violations;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** {@code ON table [alias] constraint [WHERE condition] [REPAIR repair, ...]}. Its one part is its violations. */
public final class RuleDeclaration implements Declaration {
    private final Phrase table;
    private final Optional<String> alias;
    private final ConstraintClause constraint;
    private final Optional<Phrase> scope;
    private final RepairClause repairs;

    public RuleDeclaration(Clauses clauses) {
        clauses.expect("on");
        table = clauses.name("a table");
        alias = clauses.alias(ConstraintClause.KEY_WORDS);
        constraint = ConstraintClause.parse(clauses);
        scope = clauses.accept("where") ? Optional.of(clauses.expression()) : Optional.empty();
        repairs = new RepairClause(clauses);
    }

    @Override
    public List<String> parts(Binding binding) {
        return List.of("");
    }

    /** The rule is bound here too, so that one that cannot work is refused before anything is read. */
    @Override
    public Optional<TableName> table(Binding binding) {
        TableName name = binding.table(table);
        rule(binding.runner().schema(name), binding);
        return Optional.of(name);
    }

    @Override
    public Optional<Layer> layer(TableSchema schema, Binding binding) {
        return Optional.of(rule(schema, binding));
    }

    @Override
    public RelNode bind(String part, Binding binding) {
        TableName name = binding.table(table);
        Rule rule = rule(binding.runner().schema(name), binding);
        return new Violations(rule, binding.under(name, rule), () -> binding.key(name));
    }

    @Override
    public List<String> tryOut(Binding binding) {
        TableName name = binding.table(table);
        Rule rule = rule(binding.runner().schema(name), binding);
        Effect effect = Effect.of(rule, binding.under(name, rule));
        List<String> report =
                new ArrayList<>(List.of("It changes " + Plurals.grouped(effect.cellsChanged(), "cell") + " in "
                        + Plurals.grouped(effect.rowsChanged(), "row") + ", removes "
                        + Plurals.grouped(effect.removed(), "row") + " and flags "
                        + Plurals.grouped(effect.flagged(), "row") + ", of " + Plurals.grouped(effect.rows(), "row")
                        + " in " + name + "."));
        if (effect.violating() > 0) {
            report.add("The rule's violations are the table " + binding.name() + ".");
        }
        return report;
    }

    private Rule rule(TableSchema schema, Binding binding) {
        RelNode stored = Keyed.stored(binding.runner().scan(schema.name()));
        TableSchema roomy =
                Room.in(schema, ImmutableBitSet.range(schema.columns().size()), stored);
        RuleBinder binder = new RuleBinder(
                binding, roomy, alias.orElseGet(() -> Util.last(table.parts()).text()));
        List<Rule.Demand> demands = constraint.bind(binder, repairs.retained(binder)).stream()
                .map(each -> new Rule.Demand(each, repairs.bind(binder, each)))
                .toList();
        return new Rule(binding.name(), binder.row(), demands, scope.map(binder::condition), repairs.removes());
    }
}
