package dev.weft.mediator.workflow.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScriptTest {
    private static final List<String> PIECES = List.of(
            "'",
            "\"",
            "\\",
            "\n",
            "\r\n",
            "\t",
            "\0",
            "\uFEFF",
            "\u2028",
            ";",
            "--",
            "/*",
            "$t",
            "$$",
            "NULL",
            ":",
            "=",
            "(",
            " ",
            "007",
            "1.50",
            "true",
            "é",
            "\uD83D\uDE00",
            "\\n",
            "`id`");

    @Test
    void anyValueSurvivesWithAnyLineEnds() {
        Random random = new Random(9);
        Parameters tables = new Parameters(Map.of("t", "s.t"));
        for (int round = 0; round < 500; round++) {
            String value = round == 0
                    ? null
                    : IntStream.range(0, random.nextInt(5))
                            .mapToObj(at -> PIECES.get(random.nextInt(PIECES.size())))
                            .collect(Collectors.joining());
            Line line = Line.of(Verb.CORRECT, "$t 1 c " + Written.value(value) + " was=" + Written.text(value), "");
            String text = new Script(List.of("note " + value), tables, List.of(line)).text();
            Script read = ScriptReader.read(
                    "\uFEFF" + text.replace("\n", List.of("\n", "\r\n", "\r").get(round % 3)));

            assertThat(read.lines()).hasSize(1);
            CommandCall call = read.parameters().fill(read.lines().get(0)).call();
            assertThat(call.argument(0)).isEqualTo("s.t");
            assertThat(call.nullable(3)).isEqualTo(value);
            assertThat(call.required("was")).isEqualTo(value);
        }
    }

    @Test
    void fillsOnlyTokens() {
        Line line = Line.of(Verb.SQL, "", "SELECT $t.a, '$t', \"$t\", a$t, $$ $t $$ /* $t */ FROM $t");
        assertThat(new Parameters(Map.of("t", "s.\"x y\"")).fill(line).sql())
                .isEqualTo("SELECT \"x y\".a, '$t', \"$t\", a$t, $$ $t $$ /* $t */ FROM s.\"x y\"");
    }

    @Test
    void tellsTablesFromColumns() {
        String sql =
                "SELECT a.b, extract(year FROM c.d) FROM e.f g, (h.i JOIN (SELECT j.k, l.m FROM n.o) p ON q.r = ANY"
                        + " (ARRAY[s.t, u.v])), w.x WHERE y.z IS DISTINCT FROM y.y ORDER BY z.a, z.b";
        assertThat(Mention.in(sql).stream()
                        .filter(it -> it.role() == Mention.Role.TABLE)
                        .map(Mention::first))
                .containsExactly("e", "h", "n", "w");
    }

    @Test
    void namesTheLineOfAMistake() {
        assertThatThrownBy(() -> ScriptReader.read("\n")).hasMessageContaining("empty");
        assertThatThrownBy(() -> ScriptReader.read("profile;\n\nserch 'x';"))
                .hasMessageContainingAll("Line 3", "search");
        assertThatThrownBy(() -> ScriptReader.read("workflow 2;")).hasMessageContaining("Upgrade Weft");
        assertThatThrownBy(() -> ScriptReader.read("write-back crm --apply\n;"))
                .hasMessageContaining("never writes back");
        assertThatThrownBy(() -> ScriptReader.read("parameter $a = s.t\nprofile;"))
                .hasMessageContaining("Line 1");
    }
}
