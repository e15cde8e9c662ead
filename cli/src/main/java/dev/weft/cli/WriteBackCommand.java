package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import dev.weft.mediator.WriteBacks;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "write-back",
        description = "Put corrections into a database, or into copies of files.",
        footer = "%nExample:%n  weft write-back crm --apply")
final class WriteBackCommand extends RowsCommand {
    @Parameters(paramLabel = "SOURCE", description = "The source whose corrections to write.")
    private String source = "";

    @Option(names = "--apply", description = "Make the updates in a writable database, and not only show them.")
    private boolean apply;

    @Option(
            names = "--to",
            paramLabel = "FOLDER",
            description = "Where copies of files go; corrected/SOURCE by default.")
    private @Nullable Path folder;

    @Override
    Result rows(Weft weft) {
        WriteBacks writeBacks = weft.writeBacks(cancellation());
        if (folder != null || writeBacks.isCopied(source)) {
            return writeBacks.copy(source, Optional.ofNullable(folder));
        }
        return apply ? writeBacks.apply(source) : writeBacks.preview(source);
    }
}
