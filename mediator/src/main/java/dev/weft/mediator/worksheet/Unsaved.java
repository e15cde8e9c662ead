package dev.weft.mediator.worksheet;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.source.LineReader;
import dev.weft.mediator.workspace.WholeFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Keeps a person's work when a new worksheet is about to replace the one that holds it. */
public final class Unsaved {
    private Unsaved() {}

    /**
     * Copies a file, beside itself, if it may have answers that were never saved.
     *
     * @param hasNews tells whether it has. If that refuses the file, it is copied if it has any question.
     */
    public static Optional<Path> keep(Path file, BooleanSupplier hasNews, Cancellation cancellation) {
        if (!Files.isRegularFile(file) || !isWorthKeeping(file, hasNews, cancellation)) {
            return Optional.empty();
        }
        Path copy = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> file.resolveSibling("unsaved-" + number + "-" + file.getFileName()))
                .filter(free -> !Files.exists(free))
                .findFirst()
                .orElseThrow();
        WholeFile.write(copy, part -> Files.copy(file, part, StandardCopyOption.REPLACE_EXISTING));
        return Optional.of(copy);
    }

    private static boolean isWorthKeeping(Path file, BooleanSupplier hasNews, Cancellation cancellation) {
        try {
            return hasNews.getAsBoolean();
        } catch (WeftException refused) {
            return hasQuestions(file, cancellation);
        }
    }

    private static boolean hasQuestions(Path file, Cancellation cancellation) {
        AtomicBoolean found = new AtomicBoolean();
        try {
            LineReader.installed().read(file, cancellation, line -> {
                if (line.cells().stream()
                        .map(Notation::trim)
                        .anyMatch(cell -> QuestionId.read(cell).isPresent())) {
                    found.set(true);
                }
            });
        } catch (WeftException unreadable) {
            cancellation.check();
        }
        return found.get();
    }
}
