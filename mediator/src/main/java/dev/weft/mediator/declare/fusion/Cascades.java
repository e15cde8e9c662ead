package dev.weft.mediator.declare.fusion;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.fuse.FusedColumn;
import dev.weft.cleaning.fuse.Fusion;
import dev.weft.cleaning.fuse.Resolution;
import dev.weft.cleaning.fuse.Resolution.Pick;
import dev.weft.cleaning.fuse.Resolution.Total;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.commons.lang3.EnumUtils;

/** Binds the cascade and the weights of each column, and refuses those that cannot work. */
final class Cascades {
    private final FusionClauses stated;
    private final Members members;
    private final Phrase input;
    private final Binding binding;
    private final Map<Integer, Named> named = new HashMap<>();

    /** Where a column is named, itself or as part of a dotted name's object. */
    private record Named(Phrase place, List<ResolutionStep> steps) {}

    /** @param input the place of a failure that no clause of its own has */
    Cascades(FusionClauses stated, Members members, Phrase input, Binding binding) {
        this.stated = stated;
        this.members = members;
        this.input = input;
        this.binding = binding;
        for (FusionClauses.Resolve resolve : stated.resolves()) {
            for (Phrase name : resolve.columns()) {
                NamedColumns.columns(name, members.names())
                        .forEach(column -> named.merge(column, new Named(name, resolve.steps()), Cascades::closer));
            }
        }
    }

    private static Named closer(Named earlier, Named later) {
        int longer = later.place().name().text().length()
                - earlier.place().name().text().length();
        if (longer == 0) {
            throw later.place().error("This is resolved twice. Put the functions in one list, with commas.");
        }
        return longer > 0 ? later : earlier;
    }

    /** Whether the statement says how a column is resolved. */
    boolean isNamed(int column) {
        return named.containsKey(column);
    }

    /** @param keys the columns that are taken from the first row unless they are named */
    Fusion fusion(Set<Integer> keys) {
        List<FusedColumn> columns = IntStream.range(0, members.names().size())
                .mapToObj(at -> new FusedColumn(members.names().get(at), cascade(at, keys.contains(at)), weights(at)))
                .toList();
        for (int at = 0; at < columns.size(); at++) {
            checkCorresponding(columns, List.of(at));
        }
        Fusion fusion = new Fusion(binding.name(), columns, members.answered(), members.equal(), members.byEquality());
        for (int at = 0; at < columns.size(); at++) {
            try {
                fusion.check(at, members.plan());
            } catch (WeftException e) {
                throw failure(at, e.getMessage());
            }
        }
        return fusion;
    }

    private WeftException failure(int column, String problem) {
        return Optional.ofNullable(named.get(column))
                .map(Named::place)
                .orElse(input)
                .error("The column " + members.names().get(column) + " cannot be resolved so. " + problem);
    }

    private void checkCorresponding(List<FusedColumn> columns, List<Integer> path) {
        int last = path.get(path.size() - 1);
        for (Resolution step : columns.get(last).cascade()) {
            if (step instanceof Resolution.Corresponding other) {
                List<Integer> longer = new ArrayList<>(path);
                longer.add(other.column());
                if (path.contains(other.column())) {
                    List<String> names =
                            longer.stream().map(members.names()::get).toList();
                    throw failure(last, "CORRESPONDING goes in a cycle: " + String.join(" -> ", names) + ".");
                } else if (!columns.get(other.column()).isChosen()) {
                    throw failure(
                            last,
                            "The value of " + members.names().get(other.column())
                                    + " is computed, so no row corresponds to it.");
                }
                checkCorresponding(columns, longer);
            }
        }
    }

    private List<Resolution> cascade(int column, boolean isKey) {
        Optional<List<ResolutionStep>> steps =
                Optional.ofNullable(named.get(column)).map(Named::steps);
        if (steps.isEmpty() && isKey) {
            return List.of(Pick.FIRST);
        }
        return steps.or(() -> stated.resolves().stream()
                        .filter(resolve -> resolve.columns().isEmpty())
                        .map(FusionClauses.Resolve::steps)
                        .findFirst())
                .map(written -> bound(written, column, type(column), members.row()))
                .orElse(List.of(Pick.MOST_FREQUENT));
    }

    private RelDataType type(int column) {
        return members.row().getFieldList().get(column).getType();
    }

    /** @param row what the term of MIN or MAX may read */
    private List<Resolution> bound(List<ResolutionStep> steps, int column, RelDataType value, RelDataType row) {
        List<Resolution> cascade =
                steps.stream().map(step -> bound(step, column, value, row)).toList();
        for (int at = 0; at < cascade.size() - 1; at++) {
            if (cascade.get(at).isSafe()) {
                throw failure(column, steps.get(at).function() + " leaves one value, so it must come last.");
            }
        }
        return cascade;
    }

    private Resolution bound(ResolutionStep step, int column, RelDataType value, RelDataType row) {
        List<Phrase> arguments = step.arguments();
        return switch (step.function()) {
            case "PREFER" ->
                new Resolution.Prefer(step.sources().stream().map(this::source).toList());
            case "CORRESPONDING" ->
                new Resolution.Corresponding(NamedColumns.column(arguments.get(0), members.names()));
            case "VOTE" -> new Resolution.Vote(evidence(arguments, value));
            case "CONSTANT" -> constant(arguments.get(0), value);
            case "CUSTOM" -> {
                RelDataType array = Types.nullable(Types.toCalcite(DataType.arrayOf(Types.of(value))));
                RexNode term = term(arguments.get(0), row(array, "candidates"));
                yield new Resolution.Custom(Types.isUntyped(term.getType()) ? Members.text(term) : term);
            }
            case "GROUP" -> group(step, column);
            default -> {
                if (!arguments.isEmpty()) {
                    yield new Resolution.Extreme(
                            term(arguments.get(0), row), step.function().equals("MAX"));
                }
                yield EnumUtils.isValidEnum(Pick.class, step.function())
                        ? Pick.valueOf(step.function())
                        : Total.valueOf(step.function());
            }
        };
    }

    private Resolution constant(Phrase phrase, RelDataType column) {
        RexNode value = term(phrase, members.row());
        if (!RelOptUtil.InputFinder.bits(value).isEmpty()) {
            throw phrase.error("A constant reads no column. CUSTOM can compute a value from the candidates.");
        }
        RexNode cast = phrase.placing(() -> Expressions.cast(value, Types.of(column)));
        if (!Types.of(column).equals(DataType.TEXT) && !SubQuery.occursIn(cast)) {
            // Only the engine can tell whether it reads as the column's type, and no row may conflict yet.
            RelNode one = binding.runner()
                    .builder()
                    .values(new String[] {"one"}, 1)
                    .project(cast)
                    .build();
            phrase.placing(() -> binding.runner().run(one).toList());
        }
        return new Resolution.Constant(cast);
    }

    private Optional<RexNode> evidence(List<Phrase> functions, RelDataType value) {
        List<RexNode> terms = new ArrayList<>();
        for (Phrase function : functions) {
            if (Types.of(value).kind() == DataType.Kind.ARRAY) {
                throw function.error("A vote on arrays takes no evidence.");
            }
            RexNode term = term(function, row(Types.nullable(value), "voter", "candidate"));
            terms.add(function.placing(() -> call("is true", term)));
        }
        return terms.isEmpty() ? Optional.empty() : Optional.of(call("or", terms));
    }

    private Resolution group(ResolutionStep step, int column) {
        Phrase key = step.arguments().get(0);
        RelDataType element =
                Types.nullable(Types.toCalcite(key.placing(() -> Fusion.elementType(Types.of(type(column))))));
        RelDataType row = row(element, "element");
        List<Resolution.Choosing> choices = new ArrayList<>();
        for (Resolution inner : bound(step.inner(), column, element, row)) {
            if (!(inner instanceof Resolution.Choosing choice) || inner instanceof Resolution.Corresponding) {
                throw key.error("The functions in GROUP must choose among the elements, as LONGEST and MAX(term) do.");
            }
            choices.add(choice);
        }
        return new Resolution.Group(term(key, row), choices);
    }

    private static RelDataType row(RelDataType type, String... names) {
        return Types.FACTORY.createStructType(Collections.nCopies(names.length, type), List.of(names));
    }

    private RexNode term(Phrase phrase, RelDataType row) {
        return Members.term(phrase, members.sides().get(0).alias(), row, binding);
    }

    /** A weight for some columns is multiplied by that of the whole source. */
    private Map<String, Double> weights(int column) {
        Map<String, Double> weights = new HashMap<>();
        for (FusionClauses.Weight weight : stated.weights()) {
            String source = source(weight.source());
            List<Integer> columns = weight.columns().stream()
                    .flatMap(name -> NamedColumns.columns(name, members.names()).stream())
                    .toList();
            if (columns.isEmpty() || columns.contains(column)) {
                weights.merge(source, weight.weight(), (one, other) -> one * other);
            }
        }
        return weights;
    }

    private String source(Phrase phrase) {
        Name name = phrase.name();
        if (stated.source().isPresent()) {
            if (phrase.isName()) {
                throw phrase.error("A source is a value of SOURCE, so it goes in single quotes.");
            }
            return name.text();
        }
        List<String> aliases = members.sides().stream().map(Side::alias).toList();
        return name.pick(aliases)
                .filter(found -> aliases.size() > 1)
                .orElseThrow(
                        () -> phrase.error(
                                aliases.size() > 1
                                        ? "The sources are " + String.join(" and ", aliases) + "."
                                        : "One input is one source. If a column says where its rows come from, name it after SOURCE."));
    }
}
