package dev.weft.cli;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.AskOptions;
import dev.weft.mediator.Format;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.PairBatch;
import dev.weft.mediator.PairQuestion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Shows the pairs of a learned match one by one, and acts on a key for each. */
final class PairDialogue {
    /** The model learns again after so many questions. */
    private static final int BATCH = 10;

    private static final int WIDEST_NAME = 24;
    private static final int LONGEST_VALUE = 400;

    private final Console console;
    private final Dialogue dialogue;
    private final Labeller labeller;
    private final ProgressDisplay progress;
    private final AskOptions options;
    private final List<PairQuestion> questions = new ArrayList<>();
    private final Map<String, Boolean> answers = new HashMap<>();
    private int at;
    private boolean isWarned;

    PairDialogue(
            Console console, Dialogue dialogue, Labeller labeller, ProgressDisplay progress, boolean secondOpinions) {
        this.console = console;
        this.dialogue = dialogue;
        this.labeller = labeller;
        this.progress = progress;
        this.options = new AskOptions(BATCH, secondOpinions, List.of());
    }

    void run() {
        String ending;
        try {
            ending = dialogue.untilLeft(this::askAll).orElse(Dialogue.GO_ON);
        } finally {
            if (!questions.isEmpty()) {
                long yes = answers.values().stream().filter(same -> same).count();
                console.tell(
                        answers.isEmpty()
                                ? "\nNo answer was saved."
                                : "\nSaved " + yes + " yes and " + (answers.size() - yes) + " no.");
            }
        }
        console.tell(ending);
    }

    /** Says why there are no more questions, unless the person left. */
    private Optional<String> askAll() {
        while (true) {
            if (at == questions.size()) {
                PairBatch batch = nextBatch();
                if (batch.questions().isEmpty()) {
                    return Optional.of(batch.advice());
                }
                if (!batch.isWorthGoingOn() && !isWarned) {
                    console.tell(batch.advice());
                }
                isWarned = !batch.isWorthGoingOn();
                questions.addAll(batch.questions());
            }
            PairQuestion question = questions.get(at);
            show(question);
            String choices = "  The same?  [y]es  [n]o  [s]kip" + (at > 0 ? "  [b]ack" : "")
                    + (answers.containsKey(question.id()) ? "  [w]ithdraw" : "");
            if (!dialogue.ask(choices, key -> act(key, question))) {
                return Optional.empty();
            }
        }
    }

    private PairBatch nextBatch() {
        List<String> skipped = questions.stream()
                .map(PairQuestion::id)
                .filter(id -> !answers.containsKey(id))
                .toList();
        PairBatch batch;
        try (progress) {
            batch = labeller.questions(options.passing(skipped));
        }
        console.tell((at > 0 ? "\n" : "") + String.join("\n", batch.standing()));
        return batch;
    }

    private String act(String key, PairQuestion question) {
        switch (key) {
            case "y", "yes", "n", "no" -> {
                boolean same = key.startsWith("y");
                labeller.answer(question.id(), same);
                answers.put(question.id(), same);
                at++;
                return same ? "Saved yes." : "Saved no.";
            }
            case "w" -> {
                if (!answers.containsKey(question.id())) {
                    throw invalidArgument("This pair has no answer to withdraw.");
                }
                labeller.answer(question.id(), null);
                answers.remove(question.id());
                at++;
                return "Withdrawn.";
            }
            case "s" -> {
                at++;
                return answers.containsKey(question.id()) ? "The answer stays." : "Skipped.";
            }
            case "b" -> {
                if (at == 0) {
                    throw invalidArgument("This is the first question.");
                }
                at--;
                return "Back.";
            }
            default -> throw invalidArgument("'" + key + "' is not one of the keys y, n, s, b and q.");
        }
    }

    private void show(PairQuestion question) {
        Boolean given = answers.get(question.id());
        dialogue.print("");
        dialogue.print((at + 1) + ". Rows " + question.leftId() + " and " + question.rightId()
                + (given == null ? "" : given ? "   (you said yes)" : "   (you said no)"));
        List<PairQuestion.Line> lines = question.lines().stream()
                .filter(line -> !line.left().isEmpty() || !line.right().isEmpty())
                .toList();
        int width = Math.min(
                WIDEST_NAME,
                lines.stream().mapToInt(line -> line.name().length()).max().orElse(0));
        for (PairQuestion.Line line : lines) {
            String name = "  " + StringUtils.rightPad(Format.harmless(line.name()), width);
            if (line.left().equals(line.right())) {
                console.print(name + "  = " + marked(line.left()));
            } else {
                console.print((name + "  < " + marked(line.left())).stripTrailing());
                console.print((" ".repeat(name.length()) + "  > " + marked(line.right())).stripTrailing());
            }
        }
    }

    /** A value with the words that the other lacks in colour, or else in guillemets. */
    private String marked(List<PairQuestion.Piece> value) {
        StringBuilder shown = new StringBuilder();
        int room = LONGEST_VALUE;
        for (PairQuestion.Piece piece : value) {
            String text = Format.harmless(StringUtils.left(piece.text(), room));
            shown.append(
                    !piece.differs()
                            ? text
                            : console.wantsColour() ? "\u001b[1;33m" + text + "\u001b[0m" : "«" + text + "»");
            room -= piece.text().length();
            if (room < 0) {
                return shown + "…";
            }
        }
        return shown.toString();
    }
}
