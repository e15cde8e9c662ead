package dev.weft.web.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Weft's messages name commands between backticks. A page links to its own way of doing each, where it has one. */
public final class Directions {
    /** A quoted value is the user's own text, whatever it holds. */
    private static final Pattern COMMAND = Pattern.compile("(?<!\\S)'.*?'(?![^\\s.,;:?)])|`((?:weft |--)[^`]+)`");

    /** In a command, NAME stands for a name that is no option. */
    private static final List<Way> WAYS = List.of(
            Way.to("weft add NAME LOCATION", "Add on the Sources page", "/sources"),
            Way.to("weft profile( NAME)?", "Profile on the Sources page", "/sources"),
            Way.to("weft profile --full", "Profile, also for unchanged tables, on the Sources page", "/sources"),
            Way.to("weft remove NAME", "Remove on the Sources page", "/sources"),
            Way.to("weft (sources|check( NAME)?)", "the Sources page", "/sources"),
            Way.to("weft tables", "the Tables page", "/tables"),
            Way.named("weft corrections (NAME)", "the table's page", Urls::table),
            Way.to("weft links TABLE", "the Graph page", "/graph"),
            Way.named("weft links (?!add)(NAME)", "the Graph page", Urls::graph),
            Way.to("weft sql --why", "a click on it in the SQL editor", "/sql"),
            Way.to("--raw", "Raw tables in the SQL editor", "/sql"),
            Way.to("weft view list", "the Views page", "/views"),
            Way.to("weft view refresh", "Refresh on the Views page", "/views"),
            Way.to("weft review", "the Review page", "/review"),
            Way.named("weft review (?!ask|answer)(NAME) --budget \\d+", "the Review page", Urls::review),
            Way.to("weft rules suggest TABLE", "the Rules page", "/rules"),
            Way.to("weft match create", "the Matches page", "/matches"),
            Way.named("weft match (?:status|labels) (NAME)", "the match's page", Urls::match),
            Way.to("weft (history|branch|switch NAME)", "the History page", "/history"),
            Way.to("weft (undo|redo) STEP", "the History page", "/history"),
            Way.to("weft (undo|redo) (\\d+)", "$1 of step $2 on the History page", "/history"));

    /** A stretch of a message. */
    public sealed interface Piece {}

    /** Words as they were written. */
    public record Words(String text) implements Piece {}

    /** A command that only a terminal can run. */
    public record Command(String text) implements Piece {}

    /** The page that does what a command would. */
    public record Link(String text, String url) implements Piece {}

    /** The URL is made of the command's first group. */
    private record Way(Pattern command, String text, UnaryOperator<String> url) {
        static Way to(String command, String text, String path) {
            return named(command, text, name -> path);
        }

        static Way named(String command, String text, UnaryOperator<String> url) {
            return new Way(Pattern.compile(command.replace("NAME", "[^\\s-]\\S*")), text, url);
        }

        Optional<Piece> link(String typed, boolean opensSentence) {
            Matcher match = command.matcher(typed);
            if (!match.matches()) {
                return Optional.empty();
            }
            String to = url.apply(match.groupCount() == 0 ? "" : match.group(1));
            StringBuilder words = new StringBuilder();
            match.appendReplacement(words, text);
            return Optional.of(
                    new Link(opensSentence ? StringUtils.capitalize(words.toString()) : words.toString(), to));
        }
    }

    private Directions() {}

    public static List<Piece> in(String message) {
        List<Piece> pieces = new ArrayList<>();
        Matcher command = COMMAND.matcher(message);
        int from = 0;
        while (command.find()) {
            if (command.group(1) == null) {
                continue;
            }
            String before = message.substring(from, command.start());
            boolean opensSentence = command.start() == 0 || before.endsWith(". ") || before.endsWith("? ");
            String typed = command.group(1);
            pieces.add(new Words(before));
            pieces.add(WAYS.stream()
                    .flatMap(way -> way.link(typed, opensSentence).stream())
                    .findFirst()
                    .orElse(new Command(typed)));
            from = command.end();
        }
        pieces.add(new Words(message.substring(from)));
        return pieces;
    }
}
