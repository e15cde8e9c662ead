package dev.weft.cli;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.cli.demo.DemoFolder;
import dev.weft.cli.demo.Tour;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Make a sample company in a workspace of its own, and walk through the main job.",
        footer = "%nThe workspace is ./weft-demo, or the new or empty folder that -w names."
                + "%n%nExample:%n  weft demo --serve")
final class DemoCommand extends Subcommand {
    @Option(names = "--serve", description = "Afterwards, serve the demo's pages and API.")
    private boolean serve;

    @Override
    public void run() {
        Path workspace = root().namedWorkspace().orElse(Path.of("weft-demo"));
        DemoFolder folder = new DemoFolder(workspace);
        folder.prepare();
        for (Tour.Step step : Tour.steps(folder)) {
            if (!step.caption().isEmpty()) {
                console().print("\n# " + step.caption());
            }
            perform(workspace, step.arguments(), step.input());
        }
        console().print("\n# Go on from here with: " + Tour.typed(List.of("-w", workspace.toString(), "sql")));
        if (serve) {
            perform(workspace, List.of("serve"), "");
        }
    }

    private void perform(Path workspace, List<String> arguments, String input) {
        cancellation().check();
        console().print("$ " + (input.isEmpty() ? "" : "echo " + input + " | ") + Tour.typed(arguments));
        List<String> options =
                root().verbose ? List.of("--verbose", "-w", workspace.toString()) : List.of("-w", workspace.toString());
        if (Main.run(
                        console().reading(input),
                        Stream.concat(options.stream(), arguments.stream()).toArray(String[]::new))
                != 0) {
            throw new WeftException(ErrorCode.CANCELLED, "The demo stopped at `weft " + arguments.get(0) + "`.");
        }
    }
}
