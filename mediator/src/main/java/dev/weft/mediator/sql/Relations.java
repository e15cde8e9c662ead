package dev.weft.mediator.sql;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Layer;
import dev.weft.cleaning.layer.Layered;
import dev.weft.cleaning.layer.Repaired;
import dev.weft.linkage.link.Link;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.declare.Learning;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.semantic.TypedOperations;
import dev.weft.mediator.sql.syntax.Markers;
import dev.weft.mediator.sql.syntax.Phrase;
import dev.weft.mediator.sql.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds what the names in a query stand for: a source's table with its rules, a view, or a part of a declaration. It
 * refuses what would be made from itself.
 */
final class Relations {
    private static final int DEEPEST = 50;
    private static final Set<ErrorCode> UNFIT = Set.of(
            ErrorCode.UNKNOWN_COLUMN, ErrorCode.UNKNOWN_TABLE, ErrorCode.AMBIGUOUS_NAME, ErrorCode.INVALID_QUERY);

    /** Like a store or an engine that fails, these are no fault of the definition that was being bound. */
    private static final Set<ErrorCode> OF_THE_WHOLE =
            Set.of(ErrorCode.LIMIT_EXCEEDED, ErrorCode.CANCELLED, ErrorCode.TIMEOUT);

    private static final String READ_RAW =
            ", or read the table with `--raw`. `weft check` lists all that no longer fits.";

    private final QueryBinder binder;
    private final Catalog catalog;
    private final PlanRunner runner;
    private final Tables tables;
    private final Watcher watcher;
    private final Deque<Definition> open = new ArrayDeque<>();
    private final Map<List<Object>, BoundTable> bound = new HashMap<>();

    Relations(QueryBinder binder, Catalog catalog, PlanRunner runner, Tables tables, Watcher watcher) {
        this.watcher = watcher;
        this.binder = binder;
        this.catalog = catalog;
        this.runner = runner;
        this.tables = tables;
    }

    /**
     * The relation of a name.
     *
     * @param confidence that of {@code WITH CLEANING}
     * @param placed shows a failure to find the name at its place
     */
    BoundTable find(List<Name> name, OptionalDouble confidence, UnaryOperator<WeftException> placed) {
        Optional<Definition> definition = catalog.definitionRead(name);
        if (definition.isPresent()) {
            BoundTable rows =
                    defined(definition.get(), name.size() == 1 ? new Name("", true) : name.get(1), confidence);
            // A declaration runs its inputs by itself, out of reach of what is done to the query's plan.
            boolean isForDeclaration = !open.isEmpty() && open.peek().kind() != Definition.Kind.VIEW;
            return isForDeclaration ? new BoundTable(tables.writtenOut(rows.plan()), rows.selects()) : rows;
        }
        return new BoundTable(table(resolve(name, placed), confidence), 0);
    }

    private TableName resolve(List<Name> name, UnaryOperator<WeftException> placed) {
        try {
            TableName table = catalog.resolveTable(name);
            reads(Input.of(Input.Kind.ROWS, table));
            return table;
        } catch (WeftException e) {
            throw e.code().isCallersMistake() ? placed.apply(e) : e;
        }
    }

    RelNode table(TableName table, OptionalDouble confidence) {
        List<Layer> layers = rules(table);
        confidence.ifPresent(least -> {
            reads(Input.of(Input.Kind.SCORES, table));
            layers.addAll(Repaired.all(runner.schema(table), () -> tables.scores(table), least));
        });
        return tables.scan(table, layers);
    }

    private List<Layer> rules(TableName table) {
        reads(Input.of(Input.Kind.ROWS, table));
        List<Layer> layers = new ArrayList<>();
        // A rule sees its own table as the rules before it leave it.
        Optional<Definition> asking = Optional.ofNullable(open.peek()).filter(catalog.rules(table)::contains);
        for (Definition rule : tables.isRaw() ? List.<Definition>of() : catalog.rules(table)) {
            if (asking.equals(Optional.of(rule))) {
                break;
            }
            // A rule leaves alone the cells that a person has confirmed.
            reads(Input.of(Input.Kind.ANSWERS, table));
            reads(Input.of(rule));
            layer(rule, table).ifPresent(layers::add);
        }
        return layers;
    }

    /** A rule that cannot be bound is not passed over, since its table would then give rows that it removes. */
    private Optional<Layer> layer(Definition rule, TableName table) {
        try {
            return within(
                    rule,
                    () -> Declarations.parse(rule)
                            .layer(runner.schema(table), new DeclarationBinding(rule, OptionalDouble.empty())));
        } catch (WeftException e) {
            // A rule that meets itself is being tried out, so there is none to drop.
            if (!UNFIT.contains(e.code())
                    || open.contains(rule)
                    || String.valueOf(e.getMessage()).endsWith(READ_RAW)) {
                throw e;
            }
            throw new WeftException(
                    e.code(),
                    e.getMessage() + "\nThe rule does not fit " + table + " as it is now. To go on, run `DROP RULE "
                            + SqlNames.identifier(rule.name()) + "`" + READ_RAW,
                    e);
        }
    }

    private BoundTable defined(Definition definition, Name part, OptionalDouble confidence) {
        reads(Input.of(definition));
        List<Object> key = List.of(definition.name(), part, confidence);
        BoundTable known = bound.get(key);
        if (known == null) {
            Supplier<BoundTable> live = () -> within(
                    definition,
                    () -> definition.kind() == Definition.Kind.VIEW
                            ? binder.bound(new Tokens(definition.body(), 0), confidence, List.of())
                            : new BoundTable(part(definition, part, confidence), 1));
            Optional<RelNode> stored = definition.isStored()
                    ? watcher.stored(
                            definition, confidence.isPresent(), () -> live.get().plan())
                    : Optional.empty();
            known = stored.map(rows -> new BoundTable(rows, 1)).orElseGet(live);
            bound.put(key, known);
        }
        return known;
    }

    /** Tells the watcher what the definition that is being bound depends on. */
    void reads(Input input) {
        watcher.reads(Optional.ofNullable(open.peek()), input);
    }

    private RelNode part(Definition definition, Name part, OptionalDouble confidence) {
        Declaration declaration = Declarations.parse(definition);
        Binding binding = new DeclarationBinding(definition, confidence);
        List<String> parts = declaration.parts(binding);
        return declaration.bind(
                part.pick(parts)
                        .orElseThrow(() -> new WeftException(
                                ErrorCode.UNKNOWN_TABLE,
                                "Its tables are "
                                        + parts.stream()
                                                .map(each -> definition.name() + (each.isEmpty() ? "" : "." + each))
                                                .collect(Collectors.joining(", "))
                                        + ".")),
                binding);
    }

    /** Does something with a declaration, as a query that read it would. */
    <T> T with(Definition definition, BiFunction<Declaration, Binding, T> work) {
        open.push(definition);
        try {
            return work.apply(
                    Declarations.parse(definition), new DeclarationBinding(definition, OptionalDouble.empty()));
        } finally {
            open.pop();
        }
    }

    private <T> T within(Definition definition, Supplier<T> work) {
        if (open.size() == DEEPEST) {
            throw new WeftException(ErrorCode.LIMIT_EXCEEDED, "Views are nested more than " + DEEPEST + " deep.");
        }
        if (open.contains(definition)) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    StringUtils.capitalize(definition.title()) + " would be made from itself.");
        }
        open.push(definition);
        try {
            return work.get();
        } catch (WeftException e) {
            throw e.code().isCallersMistake() && !OF_THE_WHOLE.contains(e.code())
                    ? new WeftException(e.code(), "In " + definition.title() + ": " + e.getMessage(), e)
                    : e;
        } finally {
            open.pop();
        }
    }

    private final class DeclarationBinding implements Binding {
        private final Definition definition;
        private final OptionalDouble confidence;

        DeclarationBinding(Definition definition, OptionalDouble confidence) {
            this.definition = definition;
            this.confidence = confidence;
        }

        @Override
        public String name() {
            return definition.name();
        }

        @Override
        public PlanRunner runner() {
            return runner;
        }

        @Override
        public Learning learning() {
            watcher.reads(Optional.of(definition), new Input(Input.Kind.LABELS, definition.name(), null));
            return tables.learning();
        }

        @Override
        public TableName table(Phrase name) {
            Optional<Definition> defined =
                    name.parts().size() == 1 ? catalog.definition(name.parts().get(0)) : Optional.empty();
            if (defined.isPresent()) {
                throw name.error("This must be a source's table, and not "
                        + defined.get().title() + ".");
            }
            return resolve(name.parts(), name::placed);
        }

        @Override
        public RelNode rows(Phrase relation) {
            return relation.isQuery()
                    ? tables.writtenOut(binder.bound(relation.asQuery(), confidence, List.of())
                            .plan())
                    : find(relation.parts(), confidence, relation::placed).plan();
        }

        @Override
        public RelNode rows(TableName table) {
            return Relations.this.table(table, confidence);
        }

        @Override
        public Layered under(TableName table, Layer last) {
            List<Layer> layers = rules(table);
            layers.add(last);
            return (Layered) tables.scan(table, layers);
        }

        @Override
        public Optional<Map.Entry<Declaration, Binding>> declaration(Phrase name) {
            return Optional.of(name.parts())
                    .filter(parts -> parts.size() == 1)
                    .flatMap(parts -> catalog.definition(parts.get(0)))
                    .filter(other -> other.kind() != Definition.Kind.VIEW)
                    .map(other -> {
                        reads(Input.of(other));
                        return within(
                                other,
                                () -> Map.entry(Declarations.parse(other), new DeclarationBinding(other, confidence)));
                    });
        }

        @Override
        public RexNode expression(Phrase expression, List<Map.Entry<String, RelDataType>> relations) {
            for (String measure : Markers.MEASURES) {
                if (expression.calls(measure)) {
                    throw expression.error(measure.toUpperCase(Locale.ROOT) + " cannot be used in the expressions of a "
                            + definition.kind() + ". Make it a column of a view, and read that.");
                }
            }
            return binder.expression(expression, relations, confidence);
        }

        @Override
        public RexNode typed(RexNode expression, List<RelNode> rows) {
            return new TypedOperations(runner, tables.types()).rewrite(expression, rows);
        }

        @Override
        public RowKey key(TableName table) {
            return tables.key(table);
        }

        @Override
        public List<CellAnswer> answers(TableName table, RowKey key) {
            reads(Input.of(Input.Kind.ANSWERS, table));
            return tables.corrections(table).namedBy(key);
        }

        @Override
        public List<Link> foreignKeys(TableName table) {
            reads(Input.of(Input.Kind.LINKS, table));
            return tables.foreignKeys(table);
        }
    }
}
