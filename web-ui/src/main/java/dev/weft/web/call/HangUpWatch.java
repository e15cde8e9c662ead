package dev.weft.web.call;

import dev.weft.adapters.data.Cancellation;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** Cancels a request's work when its caller hangs up. Jetty would notice only on writing, which may be far off. */
final class HangUpWatch implements AutoCloseable {
    private final Selector selector;

    /** The request's body must have been read. */
    HangUpWatch(Context context, Cancellation cancellation) throws IOException {
        SocketChannel channel = (SocketChannel) ServletContextRequest.getServletContextRequest(context.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint()
                .getTransport();
        selector = Selector.open();
        Thread watcher = new Thread(() -> watch(channel, cancellation), "weft-hang-up");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** A socket that is ready with nothing to read has ended. Any bytes are the next request's, and stay unread. */
    private void watch(SocketChannel channel, Cancellation cancellation) {
        try {
            channel.register(selector, SelectionKey.OP_READ);
            if (selector.select() > 0 && channel.socket().getInputStream().available() == 0) {
                cancellation.cancel();
            }
        } catch (IOException broken) {
            cancellation.cancel();
        } catch (ClosedSelectorException | CancelledKeyException answered) {
            // The work has ended by itself.
        }
    }

    @Override
    public void close() throws IOException {
        selector.close();
    }
}
