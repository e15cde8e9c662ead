package dev.weft.mediator.workflow;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.weft.adapters.data.TableName;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Mention;
import dev.weft.mediator.workflow.script.Script;
import dev.weft.mediator.workflow.script.Verb;
import dev.weft.mediator.workflow.script.Written;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Writes the steps and reads of a branch as the lines of a script. */
public final class ScriptExport {
    private final Catalog catalog;
    private final TableParameters parameters;

    private final List<String> remarks = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();
    private final Set<String> defined = new HashSet<>();
    private final Map<TableName, Boolean> goneTables = new HashMap<>();

    /** By name, the definitions that read a table that is gone. One gets its line once a replacement has mended that. */
    private final Map<String, String> waiting = new LinkedHashMap<>();

    private ScriptExport(Catalog catalog) {
        this.catalog = catalog;
        this.parameters = new TableParameters(catalog);
    }

    public static Script of(Chronicle chronicle, Catalog catalog) {
        ScriptExport export = new ScriptExport(catalog);
        chronicle.play(export::step, export::read);
        export.waiting.values().forEach(export::gone);
        return new Script(export.remarks.stream().distinct().toList(), export.parameters.all(), export.lines);
    }

    private void step(Step step) {
        Change change = step.change();
        Optional<Definition> created = change.created();
        if (created.isPresent()) {
            create(created.get());
        } else if (change instanceof Change.DropView view) {
            drop("VIEW", view.name());
        } else if (change instanceof Change.Drop it) {
            drop(it.what(), it.name());
        } else if (change instanceof Change.DecideLink link) {
            link(link);
        } else if (change instanceof Change.AnswerCells cells) {
            cells.answers().stream()
                    .filter(it -> isHere(it.table()))
                    .forEach(it -> lines.add(CellLine.of(it, parameters.of(it.table()))));
        } else if (change instanceof Change.AnswerPairs pairs) {
            label(pairs);
        } else if (change instanceof Change.WriteBack) {
            remarks.add(
                    "A replay never writes back, so step " + step.id() + " is left out: " + change.describe() + ".");
        } else {
            throw new IllegalStateException("A step of the kind " + step.kind() + " has no line");
        }
    }

    private void create(Definition definition) {
        waiting.put(
                lower(definition.name()),
                Written.statement(definition.statement(SqlNames.identifier(definition.name()))));
        for (Optional<String> ready = ready(); ready.isPresent(); ready = ready()) {
            String sql = parameters.inSql(requireNonNull(waiting.remove(ready.get())), defined);
            lines.add(Line.of(
                    Verb.SQL, "", defined.add(ready.get()) ? sql : sql.replaceFirst("CREATE", "CREATE OR REPLACE")));
        }
    }

    private Optional<String> ready() {
        return waiting.entrySet().stream()
                .filter(it -> !readsWhatIsGone(it.getValue(), Sets.difference(waiting.keySet(), Set.of(it.getKey()))))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private boolean readsWhatIsGone(String sql, Set<String> missing) {
        return reads(sql, missing) || parameters.readsWhatIsGone(sql, defined);
    }

    private static boolean reads(String sql, Set<String> names) {
        return Mention.in(sql).stream().anyMatch(it -> it.role() == Mention.Role.TABLE && names.contains(it.first()));
    }

    private void drop(String kind, String name) {
        waiting.remove(lower(name));
        if (defined.remove(lower(name))) {
            lines.add(Line.of(Verb.SQL, "", "DROP " + kind.toUpperCase(Locale.ROOT) + " " + SqlNames.identifier(name)));
        }
    }

    private void link(Change.DecideLink link) {
        if (isHere(link.fromTable()) && isHere(link.toTable())) {
            String ends = end(link.fromTable(), link.fromColumns()) + " " + end(link.toTable(), link.toColumns());
            lines.add(Line.of(link.holds() ? Verb.CONFIRM_LINK : Verb.REJECT_LINK, ends, ""));
        }
    }

    private void label(Change.AnswerPairs pairs) {
        if (waiting.containsKey(lower(pairs.match()))) {
            gone("labels of " + pairs.match());
        } else {
            pairs.pairs().forEach(it -> lines.add(LabelLine.of(pairs.match(), it)));
        }
    }

    private boolean isHere(TableName table) {
        boolean isGone = goneTables.computeIfAbsent(table, parameters::isGone);
        if (isGone) {
            gone("answers and link decisions on " + table);
        }
        return !isGone;
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private String end(TableName table, List<String> columns) {
        String parameter = parameters.of(table);
        return columns.isEmpty()
                ? parameter
                : Written.list(columns.stream()
                        .map(column -> parameter + "." + SqlNames.identifier(column))
                        .toList());
    }

    /** @param undone the names, in lower case, of what was defined then by steps that are no longer in force */
    private void read(Activity read, Set<String> undone) {
        Verb.beginning(read.command())
                .flatMap(verb -> verb.takesSql() ? query(verb, read, undone) : command(verb, read))
                .filter(line -> lines.isEmpty() || !line.equals(lines.get(lines.size() - 1)))
                .ifPresent(lines::add);
    }

    private Optional<Line> query(Verb verb, Activity read, Set<String> undone) {
        String sql = Written.statement(read.arguments().get(0));
        if (reads(sql, undone)) {
            return Optional.empty();
        }
        return readsWhatIsGone(sql, waiting.keySet())
                ? gone(read)
                : Optional.of(Line.of(verb, options(read), parameters.inSql(sql, defined)));
    }

    private Optional<Line> command(Verb verb, Activity read) {
        List<String> arguments = read.arguments().stream()
                .flatMap(typed -> argument(verb, typed).stream())
                .toList();
        boolean isWhole = arguments.size() == read.arguments().size() || (!verb.readsPlaces() && !arguments.isEmpty());
        return isWhole
                ? Optional.of(Line.of(verb, (String.join(" ", arguments) + " " + options(read)).strip(), ""))
                : gone(read);
    }

    private Optional<String> argument(Verb verb, String typed) {
        if (verb.readsPlaces()) {
            return parameters.place(typed);
        }
        return switch (verb) {
            case PROFILE ->
                catalog.sourceNames().stream()
                        .filter(typed::equalsIgnoreCase)
                        .findFirst()
                        .map(SqlNames::identifier);
            case REFRESH ->
                Optional.of(Name.joined(Name.split(typed)).text())
                        .filter(view -> defined.contains(lower(view)))
                        .map(SqlNames::identifier);
            default -> Optional.of(Written.text(typed));
        };
    }

    private Optional<Line> gone(Activity read) {
        gone(read.command() + " " + String.join(" ", read.arguments()));
        return Optional.empty();
    }

    private void gone(String what) {
        remarks.add("Left out, as a table is gone: " + StringUtils.abbreviate(what, 80));
    }

    private static String options(Activity read) {
        Map<String, List<String>> values = read.options().stream()
                .collect(Collectors.groupingBy(
                        option -> StringUtils.substringBefore(option, "="),
                        LinkedHashMap::new,
                        Collectors.mapping(
                                option -> Written.value(StringUtils.substringAfter(option, "=")),
                                Collectors.toList())));
        return values.entrySet().stream()
                .map(option -> option.getKey() + "=" + Written.list(option.getValue()))
                .collect(Collectors.joining(" "));
    }
}
