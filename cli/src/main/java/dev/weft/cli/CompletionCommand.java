package dev.weft.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a script that makes Tab complete commands and options in bash and zsh.",
        footer = "%nSave it, and add `source ~/.weft-completion` to ~/.bashrc or ~/.zshrc."
                + "%n%nExample:%n  weft completion > ~/.weft-completion")
final class CompletionCommand extends Subcommand {
    @Override
    public void run() {
        console().print(AutoComplete.bash("weft", root().commandLine(List.of())).stripTrailing());
    }
}
