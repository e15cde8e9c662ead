package dev.weft.cli;

import dev.weft.mediator.Weft;
import dev.weft.web.WebServer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serve the search page and the HTTP API on this machine.",
        footer = "%nExample:%n  WEFT_TOKEN=$(openssl rand -hex 24) weft serve --port 8080")
final class ServeCommand extends Subcommand {
    static final int DEFAULT_PORT = 7420;
    private static final int LAST_PORT = 65_535;

    @Option(names = "--port", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}. 0 takes any free port.")
    int port = DEFAULT_PORT;

    @Override
    public void run() {
        if (port < 0 || port > LAST_PORT) {
            throw wrongUsage("A port is a number from 0 to " + LAST_PORT);
        }
        try (Weft weft = open()) {
            serve(weft, port, console());
        }
    }

    /** Prints the link, and serves until Ctrl-C. */
    static void serve(Weft weft, int port, Console console) {
        Optional<String> token =
                Optional.ofNullable(console.environment().get("WEFT_TOKEN")).filter(given -> !given.isBlank());
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        try (WebServer server = WebServer.start(weft, port, token);
                var ignored = console.cancellation().onCancel(() -> stopped.complete(true))) {
            console.tell("Weft is serving. Open this link; Ctrl-C stops.");
            console.print(server.link().toString());
            try (var finishing = weft.finishInBackground(console::tell)) {
                stopped.join();
            }
        }
    }
}
