package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.SourceRequest;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "add",
        description = "Test a source and add it, making a workspace if there is none.",
        footer = "%nExamples:%n  weft add crm postgresql://me:secret@localhost/crm --exclude '*.ssn'"
                + "%n  weft add lake trino://me@localhost:8080/hive")
final class AddCommand extends ChangeCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "What SQL calls the source.")
    String name = "";

    @Parameters(
            index = "1",
            paramLabel = "LOCATION",
            description =
                    "A folder, a file or a URL such as postgresql://, mysql://, mongodb:// or trino://. A password in it is kept out of weft.yaml.")
    String location = "";

    @Option(names = "--include", paramLabel = "GLOB", description = "Show only these schemas, tables or columns.")
    List<String> include = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "GLOB", description = "Never read these schemas, tables or columns.")
    List<String> exclude = new ArrayList<>();

    @Option(
            names = "--driver",
            paramLabel = "JAR",
            description = "The JDBC driver for a jdbc: URL of any other database. Repeat it for each jar.")
    List<Path> driver = new ArrayList<>();

    @Option(names = "--writable", description = "Let `write-back --apply` change it.")
    boolean writable;

    @Override
    Weft open() {
        return Weft.open(root().workspaceOrNew());
    }

    @Override
    Result change(Weft weft) {
        return weft.add(new SourceRequest(name, location, include, exclude, driver, writable), cancellation());
    }
}
