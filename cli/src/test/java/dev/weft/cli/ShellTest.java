package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Format;
import dev.weft.mediator.Weft;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ShellTest {
    @TempDir
    Path workspace;

    @BeforeEach
    void addTable() throws IOException {
        Path file = Files.writeString(workspace.resolve("Order Lines.csv"), "quantity,unit price\n7,2\n");
        assertThat(Run.in(workspace, "add", "shop", file.toString()).status()).isZero();
    }

    /** Types some keys, and returns the results and messages. Ctrl-C is pressed as a statement with "stop" starts. */
    private String type(String keys) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InputStream in = new ByteArrayInputStream(keys.getBytes(UTF_8));
        Console console =
                new Console(in, out, new PrintStream(out, true, UTF_8), true, true, true, Map.of(), new Cancellation());
        try (Weft weft = Weft.open(workspace);
                Terminal terminal = new DumbTerminal("test", "xterm", in, OutputStream.nullOutputStream(), UTF_8)) {
            terminal.setSize(new Size(200, 50));
            new Shell(weft, console, (statement, cancellation) -> {
                        if (statement.contains("stop")) {
                            terminal.raise(Terminal.Signal.INT);
                        }
                        console.show(weft.sql(statement, cancellation), Format.CSV);
                    })
                    .run(terminal);
        }
        return out.toString(UTF_8).replace("\r\n", "\n");
    }

    @Test
    void aStatementGoesOnUntilASemicolonOutsideQuotesAndComments() throws IOException {
        assertThat(type("SELECT 'a;\rb\\!' -- no;\r AS x; SELECT 2 AS y;\rquit\rSELECT 3;\r"))
                .endsWith("x\n\"a;\nb\\!\"\ny\n2\n");
    }

    @Test
    void neitherAnErrorNorCancellingEndsIt() throws IOException {
        assertThat(type("SELECT 1x;\rSELECT 1 / 0;\rSELECT 'stop'; SELECT 'skipped';\rSELECT 5 AS n;\r"))
                .contains("double quotes", "zero")
                .endsWith("Cancelled.\nn\n5\n")
                .doesNotContain("skipped");
    }

    @Test
    void keywordsTablesAndColumnsAreCompleted() throws IOException {
        assertThat(type("sele\t* FROM shop.\tt WHERE quan\t> t.\"un\t;\r")).endsWith("quantity,unit price\n7,2\n");
    }

    @Test
    void historyOutlivesTheShell() throws IOException {
        type("SELECT 41\r+ 1 AS n;\r");
        assertThat(workspace.resolve(".weft/shell-history")).exists();
        assertThat(type("\u0010\r")).endsWith("n\n42\n");
    }
}
