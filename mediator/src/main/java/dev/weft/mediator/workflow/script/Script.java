package dev.weft.mediator.workflow.script;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * A workflow as a file holds it.
 *
 * @param remarks sentences that are written as comments, and not read back
 */
public record Script(List<String> remarks, Parameters parameters, List<Line> lines) {
    static final int FORMAT = 1;

    /** The lines that end before a line of the file. */
    public List<Line> before(int number) {
        List<Line> before = lines.stream()
                .filter(line -> line.number() + StringUtils.countMatches(line.text(), '\n') < number)
                .toList();
        if (number < 1 || before.size() == lines.size()) {
            throw invalidArgument("The script has nothing to run from line " + number + " on.");
        }
        return before;
    }

    /** It declares only the parameters that it uses. */
    public String text() {
        Set<String> used =
                lines.stream().flatMap(line -> Parameters.in(line).stream()).collect(Collectors.toSet());
        List<String> text = new ArrayList<>();
        text.add(Written.comment("Replay with: weft run FILE [--set NAME=TABLE]..."));
        remarks.forEach(remark -> text.add(Written.comment(remark)));
        text.add("workflow " + FORMAT + ";");
        parameters.tables().forEach((name, table) -> {
            if (used.contains(name)) {
                text.add("parameter $" + name + " = " + table + ";");
            }
        });
        text.add("");
        lines.forEach(line -> text.add(line.text() + ";"));
        return String.join("\n", text) + "\n";
    }
}
