package dev.weft.mediator.workflow.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.sql.syntax.Token;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a script into its parameters and lines. What a line says is checked once its parameters are filled in. */
public final class ScriptReader {
    private static final int MOST_MEBIBYTES = 64;
    private static final Set<String> SQL_STARTS =
            Set.of("select", "with", "values", "table", "create", "drop", "explain", "(");

    private final Lexed text;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final List<Line> lines = new ArrayList<>();

    private ScriptReader(String script) {
        this.text = new Lexed(withPlainLineEnds(script));
    }

    public static Script read(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            byte[] bytes = in.readNBytes(MOST_MEBIBYTES << 20);
            if (bytes.length == MOST_MEBIBYTES << 20) {
                throw new WeftException(
                        ErrorCode.LIMIT_EXCEEDED,
                        file + " is too long. A script must be under " + MOST_MEBIBYTES + " MiB.");
            }
            return read(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw new WeftException(ErrorCode.UNREADABLE_FILE, file + " is not UTF-8. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new WeftException(ErrorCode.UNREADABLE_FILE, "Cannot read " + e.getMessage() + ".", e);
        }
    }

    public static Script read(String script) {
        return new ScriptReader(script).script();
    }

    /** A file means the same with any line ends. A quoted name keeps its own, as it has no escapes. */
    private static String withPlainLineEnds(String script) {
        if (script.indexOf('\r') < 0) {
            return script;
        }
        StringBuilder plain = new StringBuilder();
        Lexed lexed = new Lexed(script);
        int done = 0;
        for (int at = 0; at <= lexed.size(); at++) {
            Token token = lexed.token(at);
            if (token.kind() == Token.Kind.QUOTED_NAME || token.kind() == Token.Kind.END) {
                plain.append(script.substring(done, token.start()).replaceAll("\r\n?", "\n"))
                        .append(script, token.start(), token.end());
                done = token.end();
            }
        }
        return plain.toString();
    }

    private Script script() {
        if (text.size() == 0) {
            throw new WeftException(ErrorCode.SYNTAX_ERROR, "The script is empty. `weft history --export` writes one.");
        }
        int from = 0;
        for (int at = 0; at <= text.size(); at++) {
            if (at == text.size() || text.is(at, ";")) {
                if (at > from) {
                    instruction(from, at);
                }
                from = at + 1;
            }
        }
        return new Script(List.of(), new Parameters(parameters), lines);
    }

    private void instruction(int from, int to) {
        String first = text.token(from).key();
        int number = text.token(from).line();
        Optional<Verb> verb = Verb.beginning(first + " " + text.token(from + 1).key());
        if (first.equals("workflow")) {
            checkFormat(from, to);
        } else if (first.equals("parameter")) {
            parameter(from, to);
        } else if (SQL_STARTS.contains(first)) {
            lines.add(new Line(number, Verb.SQL, "", text.between(from, to)));
        } else if (verb.isEmpty()) {
            throw unknown(from);
        } else if (verb.get().takesSql()) {
            int colon = IntStream.range(from, to)
                    .filter(at -> text.is(at, ":"))
                    .findFirst()
                    .orElseThrow(() -> wrong(from, first + " needs a colon after its options, and then a query."));
            lines.add(new Line(number, verb.get(), text.between(from, colon), text.between(colon + 1, to)));
        } else {
            lines.add(new Line(number, verb.get(), text.between(from, to), ""));
        }
    }

    private void checkFormat(int from, int to) {
        if (to != from + 2 || text.token(from + 1).kind() != Token.Kind.NUMBER) {
            throw wrong(from, "The format is named as: workflow " + Script.FORMAT + ";");
        }
        if (!text.token(from + 1).text().equals(Integer.toString(Script.FORMAT))) {
            throw wrong(
                    from,
                    "The script has format " + text.token(from + 1).text() + ", and this Weft reads format "
                            + Script.FORMAT + ". Upgrade Weft.");
        }
    }

    private void parameter(int from, int to) {
        boolean isWellFormed = text.is(from + 1, "$")
                && text.token(from + 2).kind() == Token.Kind.WORD
                && text.is(from + 3, "=")
                && text.isName(to - 1)
                && IntStream.range(from + 4, to)
                        .allMatch(at -> (at - from) % 2 == 0 ? text.isName(at) : text.is(at, "."));
        if (!isWellFormed) {
            throw wrong(from, "A parameter is declared as: parameter $name = source.table;");
        }
        String name = text.token(from + 2).key();
        if (parameters.put(name, text.between(from + 4, to)) != null) {
            throw wrong(from, "$" + name + " is declared twice.");
        }
    }

    private WeftException unknown(int at) {
        if (text.is(at, "write")) {
            return wrong(at, "A script never writes back. Run `weft write-back` yourself.");
        }
        String word = text.token(at).text();
        List<String> known = Stream.concat(Stream.of(Verb.values()).map(Verb::toString), SQL_STARTS.stream())
                .toList();
        return wrong(at, word + " begins no command of a script, and no SQL." + Suggestion.didYouMean(word, known));
    }

    private WeftException wrong(int at, String problem) {
        return new WeftException(
                ErrorCode.SYNTAX_ERROR, "Line " + text.token(at).line() + ": " + problem);
    }
}
