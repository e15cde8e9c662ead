package dev.weft.cli;

import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import dev.weft.web.ServerOptions;
import dev.weft.web.WebServer;
import dev.weft.web.call.Limits;
import dev.weft.web.guard.AccessTokens;
import dev.weft.web.guard.Address;
import dev.weft.web.guard.Tls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serve the workbench, the HTTP API and JDBC.",
        footer = "%nWEFT_TOKEN and WEFT_READ_TOKEN set the full and the read-only token. Otherwise they are random."
                + "%n%nExamples:%n  weft serve --port 8080"
                + "%n  weft serve --host 0.0.0.0 --allow-host weft.example.org --tls-cert weft.pem")
final class ServeCommand extends Subcommand {
    private static final int LAST_PORT = 65_535;
    private static final int KIB = 1024;
    private static final int MOST_AT_ONCE = 1000;

    @Option(names = "--port", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}. 0 takes any free port.")
    private int port = 7420;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen; 0.0.0.0 is everywhere. Default: ${DEFAULT-VALUE}, this machine only.")
    private String host = Address.LOOPBACK;

    @Option(names = "--allow-host", paramLabel = "NAME", description = "Another host name to answer to. Repeatable.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "Speak TLS, with this PEM chain of certificates.")
    private @Nullable Path certificates;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Their PEM key, if it is not in the same file.")
    private @Nullable Path key;

    @Option(
            names = "--tls-keystore",
            paramLabel = "FILE",
            description = "Speak TLS, with this PKCS12 file. Its password is in WEFT_TLS_PASSWORD.")
    private @Nullable Path keystore;

    @Option(
            names = "--root",
            paramLabel = "FOLDER",
            description =
                    "Where sources that are added through the server may lie. Repeatable. Default: the workspace.")
    private List<Path> roots = new ArrayList<>();

    @Option(names = "--max-queries", paramLabel = "N", description = "Queries at once. Default: ${DEFAULT-VALUE}.")
    private int queries = Limits.USUAL.queries();

    @Option(names = "--max-wait", paramLabel = "TIME", description = "How long a query waits its turn. Default: 10s.")
    private @Nullable String patience;

    @Option(
            names = "--max-time",
            paramLabel = "TIME",
            description = "How long a query runs; 0 is no limit. Default: 5m.")
    private @Nullable String queryTime;

    @Option(names = "--max-jobs", paramLabel = "N", description = "Jobs at once. Default: ${DEFAULT-VALUE}.")
    private int jobs = Limits.USUAL.jobs();

    @Option(names = "--max-body", paramLabel = "KIB", description = "A request's body. Default: ${DEFAULT-VALUE}.")
    private int body = Limits.USUAL.bodyBytes() / KIB;

    @Option(names = "--max-url", paramLabel = "KIB", description = "A request's URL. Default: ${DEFAULT-VALUE}.")
    private int url = Limits.USUAL.urlBytes() / KIB;

    @Override
    public void run() {
        ServerOptions options = new ServerOptions(
                address(),
                AccessTokens.of(variable("WEFT_TOKEN"), variable("WEFT_READ_TOKEN")),
                limits(),
                roots.stream().map(this::folder).toList());
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        Optional<Path> unmade = root().unmadeWorkspace();
        try (Weft weft = unmade.map(Weft::open).orElseGet(this::open);
                WebServer server = WebServer.start(weft, options);
                var ignored = cancellation().onCancel(() -> stopped.complete(true))) {
            announce(server, options.address(), unmade.isPresent());
            try (var finishing = weft.finishInBackground(console()::tell)) {
                stopped.join();
            }
        }
    }

    private void announce(WebServer server, Address address, boolean isNew) {
        if (!address.isLoopback() && address.tls().isEmpty()) {
            console()
                    .tell("Warning: other machines can connect, and without TLS the tokens and all data cross the"
                            + " network in the clear. Add --tls-cert or --tls-keystore.");
        }
        if (isNew) {
            console().tell("There is no workspace in this folder yet. The first source that you add makes it.");
        }
        console().tell("Weft is serving. Open this link; Ctrl-C stops.");
        console().print((isNew ? server.firstLink() : server.link()).toString());
        console().tell("This link can read and query, but change nothing:");
        console().print(server.readOnlyLink().toString());
    }

    private Address address() {
        Optional<SSLContext> tls = tls();
        return fromArguments(() -> new Address(host, within("--port", port, 0, LAST_PORT), names, tls));
    }

    private Optional<SSLContext> tls() {
        if ((keystore != null && certificates != null) || (key != null && certificates == null)) {
            throw wrongUsage("Give --tls-keystore alone, or --tls-cert with or without --tls-key");
        }
        if (certificates != null) {
            return Optional.of(Tls.fromPem(certificates, Objects.requireNonNullElse(key, certificates)));
        }
        return Optional.ofNullable(keystore)
                .map(file -> Tls.fromPkcs12(file, console().environment().getOrDefault("WEFT_TLS_PASSWORD", "")));
    }

    private Limits limits() {
        return new Limits(
                within("--max-body", body, 1, KIB * KIB) * KIB,
                within("--max-url", url, 2, KIB) * KIB,
                within("--max-queries", queries, 1, MOST_AT_ONCE),
                time(patience).orElse(Limits.USUAL.patience()),
                time(queryTime).orElse(Limits.USUAL.queryTime()),
                within("--max-jobs", jobs, 1, MOST_AT_ONCE));
    }

    private int within(String option, int given, int least, int most) {
        if (given < least || given > most) {
            throw wrongUsage(option + " takes a number from " + least + " to " + most);
        }
        return given;
    }

    private Optional<Duration> time(@Nullable String typed) {
        return Optional.ofNullable(typed)
                .flatMap(given -> fromArguments(() -> SqlOptions.DEFAULT.withTimeout(given))
                        .timeout());
    }

    private Path folder(Path root) {
        if (!Files.isDirectory(root)) {
            throw wrongUsage("--root takes a folder, and " + root + " is none");
        }
        return root.toAbsolutePath().normalize();
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(console().environment().get(name))
                .map(String::strip)
                .filter(given -> !given.isEmpty());
    }
}
