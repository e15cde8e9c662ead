package dev.weft.cli;

import dev.weft.mediator.Format;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.Optional;

/** A command whose rows are questions, to be filled in and handed back. */
abstract class WorksheetCommand extends RowsCommand {
    /** Copies the file that the questions are about to replace, if it has a person's answers that would be lost. */
    abstract Optional<Path> keepUnsaved(Weft weft, Path file);

    @Override
    final void beforeWriting(Weft weft, Path file) {
        keepUnsaved(weft, file)
                .ifPresent(copy -> console()
                        .tell(file + " may have had answers that were never saved, so it is kept as " + copy + "."));
    }

    @Override
    final Format usualFormat() {
        return console().printsToTerminal() ? Format.TABLE : Format.CSV;
    }
}
