package dev.weft.web.guard;

import dev.weft.web.call.Limits;
import io.javalin.config.JavalinConfig;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Sets up the server's socket and threads. */
public final class Listener {
    private static final int THREADS_FOR_LIGHT_REQUESTS = 200;

    private Listener() {}

    public static void configure(JavalinConfig config, Address address, Limits limits) {
        QueuedThreadPool threads =
                new QueuedThreadPool(limits.queries() + limits.waiting() + THREADS_FOR_LIGHT_REQUESTS);
        threads.setName("weft-request");
        config.jetty.threadPool = threads;
        String host = address.resolved().getHostAddress();
        config.jetty.addConnector((server, http) -> connector(server, http, address, host));
    }

    private static Connector connector(Server server, HttpConfiguration http, Address address, String host) {
        ServerConnector connector = address.tls()
                .map(tls -> secure(server, http, tls))
                .orElseGet(() -> new ServerConnector(server, new HttpConnectionFactory(http)));
        connector.setHost(host);
        connector.setPort(address.port());
        return connector;
    }

    private static ServerConnector secure(Server server, HttpConfiguration http, SSLContext tls) {
        // The address decides which names are answered, whether or not the certificate has them.
        http.addCustomizer(new SecureRequestCustomizer(false));
        SslContextFactory.Server factory = new SslContextFactory.Server();
        factory.setSslContext(tls);
        return new ServerConnector(server, factory, new HttpConnectionFactory(http));
    }
}
