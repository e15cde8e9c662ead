package dev.weft.mediator.workflow;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Parameters;
import dev.weft.mediator.workflow.script.Script;
import dev.weft.mediator.workflow.script.Verb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The tables of this workspace that a script's parameters stand for in one run. Each is looked up at its first use. */
public final class Substitution {
    private final Parameters declared;
    private final Map<String, String> given;
    private final Catalog catalog;
    private final Map<String, String> found = new HashMap<>();

    /** @param given tables as the user typed them, by {@link #name} */
    public Substitution(Parameters declared, Map<String, String> given, Catalog catalog) {
        given.keySet().forEach(declared::table);
        this.declared = declared;
        this.given = given;
        this.catalog = catalog;
    }

    /** A parameter's name, typed in any case and with or without its {@code $}. */
    public static String name(String typed) {
        return StringUtils.stripStart(typed.strip(), "$").toLowerCase(Locale.ROOT);
    }

    public Line fill(Line line) {
        Parameters.in(line).forEach(name -> found.computeIfAbsent(name, this::lookUp));
        return new Parameters(found).fill(line);
    }

    private String typed(String name) {
        return given.getOrDefault(name, declared.table(name));
    }

    private String lookUp(String name) {
        String typed = typed(name);
        try {
            return catalog.definedTable(typed).orElseGet(() -> SqlNames.table(catalog.resolveTable(typed)));
        } catch (WeftException e) {
            throw e.code() == ErrorCode.UNKNOWN_TABLE
                    ? new WeftException(e.code(), e.getMessage() + " --set " + name + "=TABLE names another.", e)
                    : e;
        }
    }

    /** The sources that one of the script stands for: itself if it is here, and those that its tables were set to. */
    public List<String> sources(String named) {
        List<String> sources = new ArrayList<>(new Name(named, false).among(catalog.sourceNames()));
        given.forEach((name, table) -> {
            if (Name.split(declared.table(name)).get(0).matches(named)) {
                sources.addAll(Name.split(table).get(0).among(catalog.sourceNames()));
            }
        });
        return sources.isEmpty() ? List.of(catalog.resolveSource(named)) : sources;
    }

    /** The corrections of a script, whether they are still to be run or not, up to the first that cannot be read. */
    public List<CellLine> corrections(Script script) {
        List<CellLine> all = new ArrayList<>();
        for (Line line : script.lines()) {
            try {
                if (line.verb() == Verb.CORRECT) {
                    all.add(CellLine.read(fill(line), catalog));
                }
            } catch (WeftException reportedIfItIsRun) {
                catalog.work().cancellation().check();
                break;
            }
        }
        return all;
    }
}
